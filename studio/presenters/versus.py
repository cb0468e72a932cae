"""A blind comparison, as it is shown and summed up."""

from operator import itemgetter
from typing import Any

from agents.evaluation.versus import baseline, voting
from agents.evaluation.versus.lines import SIDES
from agents.models import Evaluation, Result
from studio.permissions import Visit
from translation.phrases import phrase

JUDGES = {"model": phrase("By the model:"), "people": phrase("By people:")}
PREFERS = {"model": phrase("The model’s choice"), "people": phrase("People’s choice")}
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
    if voting.is_blind(evaluation, request.user):
        turn = evaluation.turns.filter(person=request.user).first()
        return {
            "blind": True,
            "sealed": voting.is_sealed(evaluation),
            "judged": len(voting.choices_of(turn)) if turn else 0,
            "total": len(voting.to_judge(evaluation)),
        }
    context: dict[str, Any] = {
        "asks_people": voting.asks_people(evaluation),
        "has_baseline": baseline.is_written(evaluation),
    }
    if not (result := evaluation.result):
        return context
    figures, names = result.figures, _names(result.figures)
    context |= {**names, "measures": measures(figures)}
    if result.verdict != Result.Verdict.NOT_RUN:
        context |= {
            "rates": [(title, _rate(each), each) for title, each in _breakdown(figures)],
            "remarks": remarks(figures),
            "lines": [
                _line(line, names) for line in sorted(figures["lines"], key=itemgetter("key"))
            ],
        }
    return context


def _names(figures: dict[str, Any]) -> dict[str, str]:
    return {side: figures["sides"][side]["name"] for side in SIDES}


def _breakdown(figures: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The rate that the verdict rests on, and then those that say something more."""
    rests_on = figures["rests_on"]
    rates = [(JUDGES.get(rests_on, phrase("No judge was needed:")), figures)]
    if (speeches := figures["speeches"]) and speeches["pairs"] < figures["pairs"]:
        rates.append((phrase("On speeches alone:"), speeches))
    others = (name for name in JUDGES if figures["judges"][name] and name != rests_on)
    return rates + [(JUDGES[name], figures["judges"][name]) for name in others]


def _line(line: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {
        **line,
        "sides": [
            (name, line[side], [said for judge, said in PREFERS.items() if line[judge] == side])
            for side, name in names.items()
        ],
        "reasons": [
            {"a": names[each["a"]], "text": each["reason"]}
            for each in line["readings"]
            if each["reason"]
        ],
    }


def summary(evaluation: Evaluation) -> list[str]:
    """The result in a few phrases, for the terminal. The list of evaluations shows the first."""
    assert evaluation.result is not None
    figures = evaluation.result.figures
    first, second = _names(figures).values()
    return [
        phrase(
            "Comparing {first_} against {second_}: {rate_}",
            first_=first,
            second_=second,
            rate_=_rate(figures),
        ),
        *(f"{title} {_rate(each)}" for title, each in _breakdown(figures)[1:]),
        *remarks(figures),
        *(
            f"{label}: {a['said']} in {first}, {b['said']} in {second}."
            for label, (a, b) in measures(figures)
        ),
    ]


def _rate(figures: dict[str, Any]) -> str:
    return phrase(
        "{wins:d} won, {ties:d} tied, {losses:d} lost. "
        "Win rate {rate:.0%} ({low:.0%} to {high:.0%}).",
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
        if figures["size_to_settle"] > figures["comparable"]:
            said.append(
                phrase("The script has only {count} lines to compare.", count=figures["comparable"])
            )
    elif figures["interval"][0] <= 0.5 <= figures["interval"][1]:
        said.append(phrase("At this rate, no sample would settle it."))
    if (rate := figures["win_rate_without_ties"]) is not None and figures["ties"]:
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
    if people := figures["judges"]["people"]:
        said.append(phrase("People who judged: {count}.", count=people["judges"]))
    first, second = figures["sides"]["first"], figures["sides"]["second"]
    if second["version"] is None and not (first["models"] and second["models"]):
        said.append(phrase("It is not known whether one model wrote both sides."))
    elif second["version"] is None and first["models"] != second["models"]:
        said.append(phrase("The baseline was written by another model than the version."))
    return said


def measures(figures: dict[str, Any]) -> list[tuple[str, list[dict[str, Any]]]]:
    """Each measure's label, and what it found on each side."""
    sides = [(name, figures["consistency"][side]) for side, name in _names(figures).items()]
    return [
        (
            label,
            [
                {
                    **own[measure],
                    "name": name,
                    "said": _slips(own[measure]),
                    "is_address": measure == "address",
                }
                for name, own in sides
            ],
        )
        for measure, label in MEASURES.items()
    ]


def _slips(measure: dict[str, Any]) -> str:
    if not measure["examined"]:
        return phrase("not run")
    return phrase("{slips:d} of {examined:d}", slips=measure["slips"], examined=measure["examined"])
