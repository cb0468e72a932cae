"""A blind comparison, as it is shown and summed up."""

from typing import Any

from agents.models import Evaluation
from studio.permissions import Visit
from translation.phrases import phrase

JUDGES = {"model": phrase("The model"), "people": phrase("People")}
MEASURES = {
    "names": phrase("Names spelled another way"),
    "address": phrase("Changes of address"),
    "refrains": phrase("Refrains worded another way"),
    "omissions": phrase("Lines missing or cut short"),
    "omissions_judged": phrase("Omissions that the model saw"),
}
FAMILY = {
    "same": phrase("The judge is of the same family as a translator, and may favour its style."),
    "other": phrase("The judge is of another family than the translators."),
    "unknown": phrase("It is not known whether the judge is of a translator’s family."),
}


def shown(evaluation: Evaluation, request: Visit) -> dict[str, Any]:
    """The context of the kind's template."""
    return {}


def summary(evaluation: Evaluation) -> list[str]:
    """The result in a few phrases, for the terminal. The list of evaluations shows the first."""
    assert evaluation.result is not None
    figures = evaluation.result.figures
    first, second = (figures["sides"][side]["name"] for side in ("first", "second"))
    judges = {JUDGES[name]: each for name, each in figures["judges"].items() if each}
    return [
        phrase(
            "{first_} against {second_}: {rate_}",
            first_=first,
            second_=second,
            rate_=_rate(figures),
        ),
        *remarks(figures),
        *(f"{name}: {_rate(each)}" for name, each in judges.items() if len(judges) > 1),
        *(f"{label}: {first} {a}, {second.lower()} {b}." for label, a, b in measures(figures)),
    ]


def _rate(figures: dict[str, Any]) -> str:
    return phrase(
        "{wins} won, {ties} tied, {losses} lost. Win rate {rate:.0%} ({low:.0%} to {high:.0%}).",
        wins=figures["wins"],
        ties=figures["ties"],
        losses=figures["losses"],
        rate=figures["win_rate"],
        low=figures["interval"][0],
        high=figures["interval"][1],
    )


def remarks(figures: dict[str, Any]) -> list[str]:
    """What a reader needs in order to weigh the rate."""
    said = {
        "model": [phrase("The verdict rests on the model’s judgement.")],
        "people": [phrase("The verdict rests on people’s judgement.")],
    }.get(figures["rests_on"], [])
    if figures["size_to_settle"]:
        said.append(
            phrase(
                "At this rate, about {pairs} pairs from {scenes} scenes would settle it.",
                pairs=figures["size_to_settle"],
                scenes=figures["scenes_to_settle"],
            )
        )
    elif figures["interval"][0] <= 0.5 <= figures["interval"][1]:
        said.append(phrase("At this rate, no sample would settle it."))
    if (rate := figures["win_rate_without_ties"]) is not None:
        said.append(phrase("Without ties, the win rate is {rate:.0%}.", rate=rate))
    counted = {
        "identical": phrase("Identical lines, which tie without a judgement: {count}."),
        "unjudged": phrase("Pairs that were not judged, and are left out: {count}."),
        "source_differs": phrase("Lines left out because the drafts differ there: {count}."),
    }
    said += [text.format(count=figures[name]) for name, text in counted.items() if figures[name]]
    if model := figures["judges"]["model"]:
        changed = phrase(
            "With the sides swapped, the model changed its answer on {rate:.0%} of pairs. "
            "Those are ties.",
            rate=model["order_disagreement_rate"],
        )
        said += [changed, FAMILY[model["family"]]]
    first, second = figures["sides"]["first"], figures["sides"]["second"]
    if second["version"] is None and not (first["models"] and second["models"]):
        said.append(phrase("It is not known whether one model wrote both sides."))
    elif second["version"] is None and first["models"] != second["models"]:
        said.append(phrase("The baseline was written by another model than the version."))
    return said


def measures(figures: dict[str, Any]) -> list[tuple[str, str, str]]:
    sides = figures["consistency"]
    return [
        (label, _slips(sides["first"][name]), _slips(sides["second"][name]))
        for name, label in MEASURES.items()
    ]


def _slips(measure: dict[str, Any]) -> str:
    if not measure["examined"]:
        return phrase("not run")
    return phrase("{slips} of {examined}", slips=measure["slips"], examined=measure["examined"])
