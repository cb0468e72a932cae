"""Short ways to run a blind comparison."""

from dataclasses import replace

from agents.evaluation.records import Setup, as_data
from agents.evaluation.versus import starting
from agents.models import Evaluation, Run
from agents.pipeline import control
from agents.pipeline.orders import Order
from tests.standin.versus import preferring
from tests.studio_kit import drain
from translation.formats.readers import read_screenplay
from translation.screenplay.rows import Row
from translation.services.versions import version_rows

MARK = "훌륭"


def begin(version, other=None, *, size=0, seed=1, order=None, **panel):
    setup = Setup(order or Order(), seed, size)
    return starting.start(version, other, setup, starting.Panel(**panel))


def carry_out(evaluation):
    if evaluation.run.status == Run.Status.PROPOSED:
        control.resume(evaluation.run)
    drain()
    return Evaluation.objects.get(pk=evaluation.pk)


def compare(version, other=None, **options):
    return carry_out(begin(version, other, **options))


def figures(version, other=None, **options):
    return as_data(compare(version, other, **options))


def baseline_of(standin, version, reword):
    """Make the baseline the version itself, with `reword(source, text)` applied to each block."""
    rows = {str(row.key): row for row in version_rows(version) if row.target}

    def reply(seen):
        lines = (
            {"id": key, "text": reword(rows[key].source.text, rows[key].target.text)}
            for key in seen.blocks("screenplay")
        )
        return {"blocks": [line for line in lines if line["text"]]}

    standin.script("baseline", reply)


def marked(source, text):
    """Running text gets a word by which a test, though not the product, knows the baseline."""
    return f"{text} {MARK}" if source.endswith(".") else text


def judge_by(standin, better):
    standin.script("versus_judge", lambda seen: preferring(better)(seen.system, seen.prompt))


def rows_of(source, translation):
    """Two Fountain texts of the same shape, block beside block."""
    ours, theirs = (read_screenplay(t.encode(), "a.fountain").blocks for t in (source, translation))
    return [
        Row(source=replace(one, key=key), target=replace(other, key=key), section=1)
        for key, (one, other) in enumerate(zip(ours, theirs, strict=True), 1)
    ]
