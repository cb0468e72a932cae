"""One reading of some scenes by the model judge."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any

from agents.calls import Unanswerable, ask
from agents.evaluation.versus.excerpts import Excerpt
from agents.packets.base import Brief
from agents.packets.versus import JudgePacket
from agents.pipeline.claims import Claim
from agents.roles.base import Malformed
from agents.roles.versus import JUDGE

STEP = "versus_judge"
TOKENS_A_JUDGEMENT = 60


def read(
    claim: Claim,
    brief: Brief,
    criteria: Sequence[str],
    excerpts: Sequence[Excerpt],
    *,
    swapped: bool,
) -> tuple[list[dict[str, Any]], list[str]]:
    """Each pair's judgement with the letters turned back into sides, and why any is missing."""
    numbers = count(1)
    scenes = tuple(excerpt.shown(numbers, swapped=swapped) for excerpt in excerpts)
    try:
        reply = ask(claim, JUDGE, JudgePacket(brief, tuple(criteria), scenes), insist=False)
    except (Unanswerable, Malformed) as error:
        if isinstance(error, Malformed) or len(excerpts) == 1:
            return [], [str(error)]
        middle = len(excerpts) // 2
        one = read(claim, brief, criteria, excerpts[:middle], swapped=swapped)
        other = read(claim, brief, criteria, excerpts[middle:], swapped=swapped)
        return one[0] + other[0], one[1] + other[1]

    times = Counter(line.id for line in reply.lines)
    given = {line.id: line for line in reply.lines if times[line.id] == 1}
    asked = [(key, each.first_is_a != swapped) for each in excerpts for key in each.judged]
    judgements = []
    for number, (key, first_is_a) in enumerate(asked, 1):
        if line := given.get(str(number)):
            sides = {"A": "first", "B": "second"} if first_is_a else {"A": "second", "B": "first"}
            judgements.append(
                {
                    "key": key,
                    "a": sides["A"],
                    "better": sides.get(line.better, "tie"),
                    "leaves_out": [sides[x] for x in "AB" if line.leaves_out in (x, "both")],
                    "reason": line.reason,
                }
            )
    return judgements, []
