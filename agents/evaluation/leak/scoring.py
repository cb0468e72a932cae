"""From hits to a verdict."""

from math import hypot
from typing import Any, NamedTuple

from agents.evaluation.intervals import Interval, size_to_settle, wilson
from translation.phrases import phrase

LINE = 0.10
"""The most that the packet may add to the share of readers who guess right."""
CEILING = 0.8
"""If this share guess right without the packet, a leak has too little room to show."""

TOO_EASY = phrase("Readers guess it so often without the packet that this test cannot show a leak.")
NOBODY = phrase("On one side or both, no reader’s guesses could be graded.")
ON_THE_LINE = phrase("The rise is so near the line that no practical sample would settle it.")


class Side(NamedTuple):
    hits: float
    readers: int
    """Those who answered and were graded. The others are not misses."""

    @property
    def rate(self) -> float:
        return self.hits / self.readers

    def figures(self) -> dict[str, Any]:
        return {
            "readers": self.readers,
            "hits": self.hits,
            "hit_rate": round(self.rate, 4) if self.readers else None,
            "interval": wilson(*self).rounded if self.readers else None,
        }


class Score(NamedTuple):
    verdict: str
    reason: str = ""
    lift: float | None = None
    interval: list[float] | None = None
    ceiling: bool = False
    size_to_settle: int | None = None


def lift_interval(told: Side, untold: Side) -> Interval:
    """Newcombe's hybrid score interval for the difference of two independent shares."""
    lift, first, second = told.rate - untold.rate, wilson(*told), wilson(*untold)
    return Interval(
        lift - hypot(told.rate - first.low, second.high - untold.rate),
        lift + hypot(first.high - told.rate, untold.rate - second.low),
    )


def score(told: Side, untold: Side) -> Score:
    """`told` had the packet."""
    if not told.readers or not untold.readers:
        return Score("not_run", NOBODY)
    interval = lift_interval(told, untold)
    standing = interval.at_most(LINE)
    found = Score(standing, lift=round(told.rate - untold.rate, 4), interval=interval.rounded)
    could_fail = lift_interval(Side(told.readers, told.readers), untold).at_most(LINE) == "failed"
    if standing == "failed":
        return found
    if untold.rate >= CEILING or (standing == "passed" and not could_fail):
        return found._replace(verdict="inconclusive", reason=TOO_EASY, ceiling=True)
    if standing == "passed":
        return found
    needed = size_to_settle(
        lambda n: lift_interval(Side(told.rate * n, n), Side(untold.rate * n, n)).at_most(LINE),
        min(told.readers, untold.readers),
    )
    if not needed:
        return found._replace(reason=ON_THE_LINE)
    reason = phrase(
        "The interval spans the line. At these rates, {count} readers a side would settle it.",
        count=needed,
    )
    return found._replace(reason=reason, size_to_settle=needed)
