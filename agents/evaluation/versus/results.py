"""Counting the judgements. People and the model are counted apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from agents.evaluation import records
from agents.evaluation.identity import Identity, identity_of
from agents.evaluation.versus import baseline, consistency
from agents.evaluation.versus.judges import authors_of, kinship
from agents.evaluation.versus.lines import SIDES, paired, sides_of
from agents.evaluation.versus.rates import EVEN, POINTS, tally
from agents.evaluation.versus.sample import Pair, comparable, sealed_pairs
from agents.models import Ballot, Call, Evaluation, Result, Step
from agents.pipeline.plans import hold
from agents.pipeline.relay import WRITING_STEPS
from agents.roles.versus import BASELINE, JUDGE
from translation.models import Version
from translation.phrases import phrase
from translation.screenplay.model import Kind

RULES = (
    "Identical lines are ties. Where only some pairs are judged, that share of them is counted.",
    "The model reads each pair in both orders. Unless it prefers one side in both, it is a tie.",
    "People's ballots count once their turn has ended, and a pair goes to the side with more.",
    "The verdict rests on people once they have judged half of the pairs, or if no model judged.",
    "A side is preferred if the 95% interval of its win rate, with ties as half, is above 50%.",
)
"""What this module does, sealed with each sample so that a result can be held to it."""

Figures = dict[str, Any]


def conclude(evaluation: Evaluation) -> None:
    """Store a result as things stand. With only people to judge, there is none until one has."""
    hold(evaluation.run.translation_id)
    pairs, steps = sealed_pairs(evaluation), records.steps_of(evaluation)
    differing = sum(not pair.is_identical for pair in pairs)
    readings, votes = _readings(steps), _votes(evaluation)
    if differing and not votes and not evaluation.options["judge"]:
        return
    sides = _sides(evaluation, steps)
    by_model = {key: _agreed(both) for key, both in readings.items()}
    by_people = {key: _majority(choices) for key, choices in votes.items()}
    judges = {
        "model": _figures(pairs, by_model) | _of_model(evaluation, steps, readings, sides)
        if readings
        else None,
        "people": _figures(pairs, by_people) | {"judges": _voters(evaluation)} if votes else None,
    }
    rests_on = "people" if votes and (2 * len(votes) >= differing or not readings) else "model"
    headline = _figures(pairs, by_people if rests_on == "people" else by_model)
    rows = sides_of(evaluation)
    lines = paired(*rows)
    measured = consistency.measure(
        rows, evaluation.draft.work.language, evaluation.run.translation.language
    )
    figures = {
        **headline,
        "rests_on": rests_on if judges[rests_on] else None,
        "judges": judges,
        "sides": sides,
        "sampled": len(pairs),
        "identical": len(pairs) - differing,
        "comparable": len(comparable(lines)),
        "source_differs": sum(not x.sides and x.kind is not Kind.HEADING for x in lines),
        "consistency": {
            side: {**measured[side], "omissions_judged": _left_out(pairs, readings, side)}
            for side in SIDES
        },
        "lines": [_detail(pair, by_model, readings, by_people) for pair in pairs],
    }
    records.conclude(
        evaluation,
        figures.pop("verdict", Result.Verdict.NOT_RUN),
        figures,
        size=headline.get("pairs", 0),
        tested=Identity(" + ".join(sides["first"]["models"]), _prompts_behind(evaluation.version)),
        reason="" if headline else _why_not(steps),
        steps=steps,
    )


def _figures(pairs: Sequence[Pair], winners: Mapping[int, str]) -> Figures:
    """Nothing, if nothing was judged."""
    identical = [pair for pair in pairs if pair.is_identical]
    judged = [pair for pair in pairs if pair.key in winners]
    differing = len(pairs) - len(identical)
    # All the identical lines beside a part of the others would pull the rate toward a half.
    ties = identical[: round(len(identical) * len(judged) / differing)] if differing else identical
    if not judged and not ties:
        return {}
    outcomes = [(pair, winners.get(pair.key, "tie")) for pair in (*judged, *ties)]
    spoken = [(pair.scene, winner) for pair, winner in outcomes if pair.kind == "speech"]
    return {
        **tally((pair.scene, winner) for pair, winner in outcomes),
        "unjudged": differing - len(judged),
        "speeches": tally(spoken) if spoken else None,
    }


def _readings(steps: Sequence[Step]) -> dict[int, list[Figures]]:
    """The model's judgements of each pair that it judged in both orders."""
    found = defaultdict(list)
    for step in steps:
        for judgement in (step.result or {}).get("judgements", ()):
            found[judgement["key"]].append(judgement)
    return {key: both for key, both in found.items() if len(both) == 2}


def _agreed(both: Sequence[Figures]) -> str:
    one, other = (str(each["better"]) for each in both)
    return one if one == other else "tie"


def _votes(evaluation: Evaluation) -> dict[int, list[str]]:
    ballots = Ballot.objects.filter(turn__evaluation=evaluation, turn__ended_at__isnull=False)
    latest = {(ballot.turn_id, ballot.pair): ballot.choice for ballot in ballots}
    votes = defaultdict(list)
    for (_, key), choice in latest.items():
        votes[key].append(choice)
    return dict(votes)


def _voters(evaluation: Evaluation) -> int:
    return evaluation.turns.exclude(ended_at=None).exclude(ballots=None).count()


def _majority(choices: Sequence[str]) -> str:
    share = sum(POINTS[choice] for choice in choices) / len(choices)
    return "tie" if share == EVEN else "first" if share > EVEN else "second"


def _of_model(
    evaluation: Evaluation, steps: list[Step], readings: Mapping[int, list[Figures]], sides: Figures
) -> Figures:
    model = identity_of(steps, (JUDGE.name,)).model
    disagreed = sum(one["better"] != other["better"] for one, other in readings.values())
    decided = [each for both in readings.values() for each in both if each["better"] != "tie"]
    chose_a = sum(each["better"] == each["a"] for each in decided)
    return {
        "engine": evaluation.options["judge"][0],
        "model": model,
        "family": kinship(model.split(" + "), (side["models"] for side in sides.values())),
        "orders_disagreed": disagreed,
        "order_disagreement_rate": round(disagreed / len(readings), 4),
        "chose_a_rate": round(chose_a / len(decided), 4) if decided else None,
    }


def _prompts_behind(version: Version | None) -> str:
    """A hash of what its writers were really told, which need not be today's prompts."""
    lineage = version.lineage() if version else []
    calls = Call.objects.filter(step__run__version__in=lineage, step__kind__in=WRITING_STEPS)
    told = sorted(set(calls.values_list("system", flat=True)))
    return records.digest_of(told)[:16] if told else ""


def _sides(evaluation: Evaluation, steps: list[Step]) -> Figures:
    def described(version: Version | None) -> Figures:
        if version:
            return {"name": str(version), "version": version.pk, "models": authors_of(version)}
        models = identity_of(steps, (BASELINE.name,)).model.split(" + ")
        return {
            "name": phrase("the baseline"),
            "version": None,
            "models": list(filter(None, models)),
            "requests": baseline.written_by(evaluation).calls.count(),
        }

    return {"first": described(evaluation.version), "second": described(evaluation.other)}


def _left_out(pairs: Sequence[Pair], readings: Mapping[int, list[Figures]], side: str) -> Figures:
    """The lines of which the model said in both orders that this side drops something."""
    slips = [
        consistency.Slip(pair.key, pair.source, getattr(pair, side))
        for pair in pairs
        if pair.key in readings and all(side in each["leaves_out"] for each in readings[pair.key])
    ]
    return consistency.outcome(len(readings), slips, phrase("No model judged."))


def _detail(
    pair: Pair,
    by_model: Mapping[int, str],
    readings: Mapping[int, list[Figures]],
    by_people: Mapping[int, str],
) -> Figures:
    shown = ("key", "scene", "kind", "speaker", "source", "first", "second")
    return {
        **{name: getattr(pair, name) for name in shown},
        "model": by_model.get(pair.key),
        "people": by_people.get(pair.key),
        "readings": readings.get(pair.key, []),
    }


def _why_not(steps: Sequence[Step]) -> str:
    reasons = (reason for step in steps for reason in (step.result or {}).get("reasons", ()))
    return " ".join([phrase("No pair was judged."), *list(dict.fromkeys(reasons))[:2]])
