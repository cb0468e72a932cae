"""Backtest results made directly, and a version that an auditor had corrected."""

from agents.evaluation import records
from agents.evaluation.identity import AUDITING, Identity, prompts_of
from agents.models import Evaluation, Run
from tests.judging_kit import finds, standard
from tests.studio_kit import CLEAN_REVIEW
from translation.services.works import translation_into

MODEL = "claude-opus-5-6"
FIGURES = {
    "planted": 40,
    "found": 38,
    "recall": 0.95,
    "recall_interval": [0.835, 0.9862],
    "false_alarm_rate": 0.025,
    "false_alarm_interval": [0.007, 0.087],
}


def backtested(work, verdict, *, language="ko", model=MODEL, prompts=None, kind="backtest"):
    translation, draft = translation_into(work, language), work.drafts.latest()
    evaluation = records.begin(
        Evaluation.Kind(kind), translation, draft, records.Setup(), default_size=40
    )
    Run.objects.filter(pk=evaluation.run_id).update(status="finished")
    tested = Identity(model, prompts_of(AUDITING) if prompts is None else prompts)
    figures = {**FIGURES, "passed": verdict == "passed"}
    return records.conclude(evaluation, verdict, figures, size=40, tested=tested)


def faulted(work, standin):
    """A standard run whose auditor faults two lines, in two scenes, until they change."""
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)
    standin.script("auditor", finds("Gulls", "Flour", once=True))
    return standard(work)


def corrected(work, standin):
    return faulted(work, standin).sequels.get().version
