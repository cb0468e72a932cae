"""A win rate, with a 95% interval that allows for the lines of one scene going together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from agents.evaluation.intervals import Interval, Z, size_to_settle, wilson

POINTS = {"first": 1.0, "tie": 0.5, "second": 0.0}
EVEN = 0.5
_DOUBT = 0.05
"""Pulls the estimate toward "a scene's lines all go one way" where the data cannot tell.

tests/evaluation/test_versus_rates.py simulates the coverage that results.
"""
_T_OF_FEW = (12.706, 4.303, 3.182, 2.776)


@dataclass(frozen=True)
class Rate:
    share: float
    size: int
    decided: int
    scenes: float
    """As many equal scenes as would weigh the same: Kish's effective number."""
    scatter: float
    """The variance of a scene's share."""

    @classmethod
    def of(cls, scenes: Sequence[Sequence[float]]) -> "Rate":
        """From each scene's points: 1 for a win, 0.5 for a tie and 0 for a loss."""
        size = sum(map(len, scenes))
        share = sum(map(sum, scenes)) / size
        effective = size**2 / sum(len(scene) ** 2 for scene in scenes)
        # A large scene pulls the mean toward itself, so its residual is scaled up (CR2).
        variance = sum(
            (sum(scene) - share * len(scene)) ** 2 / (size * (size - len(scene)))
            for scene in scenes
            if len(scene) < size
        )
        decided = sum(points != EVEN for scene in scenes for points in scene)
        return cls(share, size, decided, effective, variance * effective)

    def interval(self, times: float = 1) -> Interval:
        """Wilson's, on the number of independent lines that the sample is worth.

        With `times`, what it would be with that many times the scenes, all like these.
        """
        scenes, size = self.scenes * times, self.size * times
        if (freedom := scenes - 1) <= 0:
            return Interval(0, 1)
        widest = self.share * (1 - self.share)
        together = (freedom * self.scatter + _DOUBT) / (freedom * widest + _DOUBT)
        # Lines are worth no more than if they were independent, where ties narrow the spread.
        independent = size * (size + 2) / (self.decided * times + 2)
        worth = max(freedom, min(scenes / together * (Z / _t(freedom)) ** 2, independent))
        return wilson(self.share * worth, worth)

    def size_to_settle(self) -> int | None:
        if self.share == EVEN:
            return None
        return size_to_settle(lambda n: self.interval(n / self.size).at_least(EVEN), self.size)


def tally(outcomes: Iterable[tuple[int, str]]) -> dict[str, Any]:
    """The first side's figures, from each pair's scene and winner. There is at least one pair."""
    scenes: dict[int, list[str]] = {}
    for scene, winner in outcomes:
        scenes.setdefault(scene, []).append(winner)
    counts = Counter(winner for winners in scenes.values() for winner in winners)
    rate = Rate.of([[POINTS[winner] for winner in winners] for winners in scenes.values()])
    interval = rate.interval()
    clear = interval.low > EVEN or interval.high < EVEN
    needed = None if clear else rate.size_to_settle()
    ahead = "first_better" if rate.share > EVEN else "second_better"
    return {
        "verdict": ahead if clear else "no_clear_difference",
        "pairs": rate.size,
        "scenes": len(scenes),
        "wins": counts["first"],
        "ties": counts["tie"],
        "losses": counts["second"],
        "win_rate": round(rate.share, 4),
        "win_rate_without_ties": round(counts["first"] / rate.decided, 4) if rate.decided else None,
        "interval": interval.rounded,
        "size_to_settle": needed,
        "scenes_to_settle": needed and ceil(needed * len(scenes) / rate.size),
    }


def _t(freedom: float) -> float:
    """Student's t at 97.5%: from a table, and then by the Cornish-Fisher expansion."""
    if freedom < len(_T_OF_FEW) + 1:
        return _T_OF_FEW[max(int(freedom), 1) - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
