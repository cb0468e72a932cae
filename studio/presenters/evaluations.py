"""Evaluations of every kind, as they are listed and shown."""

from typing import Any

from agents.evaluation.versus.voting import is_blind
from agents.models import Evaluation, Result, Seal
from agents.pipeline.progress import progress_of
from studio.permissions import Visit
from studio.presenters import backtest, leak, versus
from translation.phrases import phrase

_KINDS = {"backtest": backtest, "leak": leak, "versus": versus}


def summary_of(evaluation: Evaluation) -> list[str]:
    result = evaluation.result
    if not result:
        return []
    ran = result.verdict != Result.Verdict.NOT_RUN
    figures: list[str] = _KINDS[evaluation.kind].summary(evaluation) if ran else []
    return [*figures, *filter(None, [result.reason])]


def listed(evaluation: Evaluation, request: Visit) -> tuple[Evaluation, Result | None, list[str]]:
    if is_blind(evaluation, request.user):
        return evaluation, None, [phrase("It waits for your judgement.")]
    return evaluation, evaluation.result, summary_of(evaluation)[:1]


def page_of(evaluation: Evaluation, request: Visit) -> dict[str, Any]:
    return {
        "evaluation": evaluation,
        "translation": evaluation.run.translation,
        "result": None if is_blind(evaluation, request.user) else evaluation.result,
        "seal": Seal.objects.defer("data").filter(evaluation=evaluation).first(),
        "progress": progress_of(evaluation.run_id),
        "details": f"evaluations/{evaluation.kind}.html",
        **_KINDS[evaluation.kind].shown(evaluation, request),
    }
