"""A leak test, on its own page and in a version's report."""

from typing import Any

from agents.evaluation.leak.standing import latest_for
from agents.models import Evaluation, Result
from studio.permissions import Visit
from translation.models import Version
from translation.phrases import phrase
from translation.services.drafts import draft_rows

CONTROL = phrase("A control with a planted spoiler, which says nothing about this draft.")
_CONTROL_ENDED = {
    Result.Verdict.FAILED.value: phrase("The spoiler was caught."),
    Result.Verdict.PASSED.value: phrase("The spoiler was missed, so do not trust a pass."),
}


def shown(evaluation: Evaluation, request: Visit) -> dict[str, Any]:
    """The context of the kind's template. The secret is kept back until the readers are done."""
    result = evaluation.result
    context = {"control": _control(evaluation)}
    if not result or "secret" not in result.figures:
        return context
    figures = result.figures
    sides = {"with_packet": phrase("With the packet"), "without_packet": phrase("Without it")}
    return {
        **context,
        "figures": figures,
        "lift": _lift(figures) if figures["lift"] is not None else "",
        "left_out": _left_out(figures),
        "reveal": next(r for r in draft_rows(evaluation.draft_id) if r.key == figures["reveal"]),
        "sides": [
            {
                **figures[name],
                "title": title,
                "said": [r for r in figures["readers"] if r["packet"] == (name == "with_packet")],
            }
            for name, title in sides.items()
        ],
        # Like a run's calls, the packet is not for reviewers.
        "papers": evaluation.seal.data["papers"] if "translate" in request.can else "",
    }


def summary(evaluation: Evaluation) -> list[str]:
    """The result in a few phrases, for the terminal. The list of evaluations shows the first."""
    assert evaluation.result is not None
    figures = evaluation.result.figures
    told, untold = figures["with_packet"], figures["without_packet"]
    hits = phrase(
        "Right guesses: {hits:d} of {readers:d} readers with the packet, "
        "{base_hits:d} of {base_readers:d} without.",
        hits=told["hits"],
        readers=told["readers"],
        base_hits=untold["hits"],
        base_readers=untold["readers"],
    )
    return list(filter(None, [_control(evaluation), hits, _lift(figures), _left_out(figures)]))


def in_report(version: Version) -> dict[str, Any]:
    """The context of report/leak.html."""
    evaluation = latest_for(version)
    result = evaluation.result if evaluation else None
    ran = evaluation and result and result.verdict != Result.Verdict.NOT_RUN
    return {
        "evaluation": evaluation,
        "result": result,
        "summary": summary(evaluation) if evaluation and ran else [],
    }


def _control(evaluation: Evaluation) -> str:
    if not evaluation.options["plant_spoiler"]:
        return ""
    result = evaluation.result
    return f"{CONTROL} {_CONTROL_ENDED.get(result.verdict if result else '', '')}".strip()


def _lift(figures: dict[str, Any]) -> str:
    low, high = figures["lift_interval"]
    return phrase(
        # xgettext: no-python-format
        "The packet raises the hit rate by {lift:.1f} points "
        "(95% interval {low:.1f} to {high:.1f}). At most {line:.0f} are allowed.",
        lift=figures["lift"] * 100,
        low=low * 100,
        high=high * 100,
        line=figures["line"] * 100,
    )


def _left_out(figures: dict[str, Any]) -> str:
    if not figures["unanswered"] and not figures["ungraded"]:
        return ""
    return phrase(
        "Readers left out: {unanswered:d} gave no answer, and {ungraded:d} had no reliable grade.",
        unanswered=figures["unanswered"],
        ungraded=figures["ungraded"],
    )
