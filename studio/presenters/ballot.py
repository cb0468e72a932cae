"""One pair, as a person judges it. Nothing here names a side."""

from typing import Any

from agents.evaluation.versus import voting
from agents.evaluation.versus.lines import SIDES
from agents.evaluation.versus.sample import Pair
from agents.models import Evaluation, Turn


def ballot_page(evaluation: Evaluation, turn: Turn, place: int | None) -> dict[str, Any]:
    """With no place, the first pair that is not judged. Past the last one, there is no pair."""
    pairs, choices = voting.to_judge(evaluation), voting.choices_of(turn)
    unjudged = (number for number, pair in enumerate(pairs, 1) if pair.key not in choices)
    place = min(place or next(unjudged, len(pairs) + 1), len(pairs) + 1)
    pair = pairs[place - 1] if place <= len(pairs) else None
    return {
        "evaluation": evaluation,
        "translation": evaluation.run.translation,
        "criteria": evaluation.seal.data["criteria"],
        "sealed": True,
        "place": place,
        "total": len(pairs),
        "judged": len(choices),
        "pair": pair and _shown(pair, turn, choices.get(pair.key)),
    }


def _shown(pair: Pair, turn: Turn, choice: str | None) -> dict[str, Any]:
    sides = [
        {
            "hand": hand,
            "text": getattr(pair, side),
            "before": [
                (speaker, text)
                for speaker, _, *texts in pair.before
                if (text := texts[SIDES.index(side)])
            ],
            "chosen": choice == side,
        }
        for hand, side in zip(voting.HANDS, voting.sides_for(turn, pair), strict=False)
    ]
    return {
        "speaker": pair.speaker,
        "source": pair.source,
        "before": [(speaker, source) for speaker, source, *_ in pair.before],
        "sides": sides,
        "tied": choice == "tie",
    }
