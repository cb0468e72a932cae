"""Beginning a blind comparison."""

from dataclasses import dataclass, replace
from math import ceil

from django.db import transaction

from agents.answerers import Answerer
from agents.engines import get_engine, usable_engine
from agents.evaluation import records
from agents.evaluation.versus import baseline
from agents.evaluation.versus.excerpts import AFTER, BEFORE, LONGEST_REQUEST
from agents.evaluation.versus.judges import engine_of, usual_engine
from agents.evaluation.versus.judging import TOKENS_A_JUDGEMENT
from agents.evaluation.versus.lines import paired
from agents.evaluation.versus.sample import comparable
from agents.layout import tokens
from agents.models import Evaluation
from agents.pipeline.graph import add_step
from agents.roles.translator import TRANSLATOR
from agents.roles.versus import BASELINE, JUDGE
from translation.errors import BadInput
from translation.models import Version
from translation.phrases import phrase
from translation.screenplay.text import one_line
from translation.services.briefs import brief_of
from translation.services.drafts import draft_rows
from translation.services.versions import version_rows

DEFAULT_SIZE = 100
JUDGES = ("model", "people", "both")


@dataclass(frozen=True)
class Panel:
    """Who judges. An empty engine or model asks for the usual one."""

    judges: str = "model"
    engine: str = ""
    model: str = ""


@transaction.atomic
def start(
    version: Version, other: Version | None, setup: records.Setup, panel: Panel
) -> Evaluation:
    """Set a version against another or, with None, against the baseline."""
    lines = _check(version, other)
    order = setup.order
    home = order.engine or engine_of(version)
    if not other:
        usable_engine(home)
    if home == engine_of(version):
        own = version.seat
        order = replace(order, model=order.model or own.model, effort=order.effort or own.effort)
    writer = Answerer(home, one_line(order.model), order.effort)
    if panel.judges == "people" and (panel.engine or panel.model):
        raise BadInput(phrase("A judging model is named, but only people are to judge."))
    judge = None if panel.judges == "people" else _judge(other, setup, writer, panel)
    # The run sits on an engine that is paid for, if it uses one, so that its estimate is offered.
    called = list(filter(None, [None if other else writer, judge, Answerer("manual")]))
    seated = max(called, key=lambda each: get_engine(each.engine).is_metered)
    purpose = {"purpose": version.seat.purpose} if version.seat.purpose else {}
    evaluation = records.begin(
        Evaluation.Kind.VERSUS,
        version.translation,
        version.draft,
        replace(setup, order=replace(order, **seated._asdict())),
        default_size=DEFAULT_SIZE,
        version=version,
        other=other,
        judges=panel.judges,
        judge=judge,
        brief=brief_of(version.translation) | purpose,
    )
    _add_steps(evaluation, writer, judge, lines)
    return evaluation


def _check(version: Version, other: Version | None) -> list[str]:
    """Refuse what cannot be compared, and give the source of each line that can."""
    if other == version:
        raise BadInput(phrase("Choose two different versions."))
    if other and other.translation_id != version.translation_id:
        raise BadInput(phrase("The two must translate the same work into the same language."))
    lines = comparable(paired(version_rows(version), version_rows(other or version)))
    if not lines:
        raise BadInput(phrase("There is no line that both translate from the same words."))
    return [line.source.text for line in lines]


def _judge(other: Version | None, setup: records.Setup, writer: Answerer, panel: Panel) -> Answerer:
    """Whoever names an engine keeps the script on it, unless they name another for the judge."""
    engines = {writer.engine, engine_of(other)} if other else {writer.engine}
    # With no baseline to write, a model that is named can only be meant for the judge.
    named = one_line(panel.model or (setup.order.model if other else ""))
    engine = usable_engine(panel.engine or setup.order.engine or usual_engine(engines, named)).name
    if engine == writer.engine and not named:
        return writer
    return Answerer(engine, named, setup.order.effort if other else "")


def _add_steps(
    evaluation: Evaluation, writer: Answerer, judge: Answerer | None, lines: list[str]
) -> None:
    run, written = evaluation.run, []
    if not evaluation.other:
        # The translator's role may have a model set for it alone.
        model = get_engine(writer.engine).model_for(TRANSLATOR.name, TRANSLATOR.tier, writer.model)
        parts = baseline.parts_of([row.source for row in draft_rows(evaluation.draft_id)])
        sizes = [baseline.reply_tokens(part) for part in parts]
        step = add_step(
            run,
            baseline.STEP,
            evaluation=evaluation.pk,
            answerers={BASELINE.name: writer._replace(model=model)},
            forecast=[[BASELINE.name, sum(sizes) + sum(sizes[:i]), n] for i, n in enumerate(sizes)],
        )
        written.append(step)
    add_step(
        run,
        "versus_draw",
        needs=written,
        evaluation=evaluation.pk,
        answerers={JUDGE.name: judge},
        forecast=_readings(lines, evaluation.size) if judge else [],
    )


def _readings(lines: list[str], size: int) -> list[list[str | int]]:
    """A forecast of the judge's calls: the source, and both sides around each sampled line."""
    script, pairs = "\n".join(lines), min(size, len(lines))
    times = 1 + 2 * min(1, pairs * (BEFORE + 1 + AFTER) / len(lines))
    calls = ceil(len(script) * times / LONGEST_REQUEST)
    read, written = round(tokens(script) * times), pairs * TOKENS_A_JUDGEMENT
    return [[JUDGE.name, read // calls, written // calls] for _ in range(2 * calls)]
