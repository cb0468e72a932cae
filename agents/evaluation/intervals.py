"""95% intervals for shares, and how they stand against a pass line."""

from collections.abc import Callable
from math import sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

Z = NormalDist().inv_cdf(0.975)
LARGEST_SAMPLE = 100_000

Standing = Literal["passed", "failed", "inconclusive"]


class Interval(NamedTuple):
    low: float
    high: float

    def at_least(self, line: float) -> Standing:
        return "passed" if self.low >= line else "failed" if self.high < line else "inconclusive"

    def at_most(self, line: float) -> Standing:
        return "passed" if self.high <= line else "failed" if self.low > line else "inconclusive"

    @property
    def rounded(self) -> list[float]:
        return [round(self.low, 4), round(self.high, 4)]


def wilson(hits: float, size: float) -> Interval:
    """Wilson's score interval, which keeps its width at shares of 0 and 1."""
    if not size:
        return Interval(0, 1)
    centre = (hits + Z**2 / 2) / (size + Z**2)
    half = Z * sqrt(hits * (size - hits) / size + Z**2 / 4) / (size + Z**2)
    return Interval(max(0, centre - half), min(1, centre + half))


def size_to_settle(standing_at: Callable[[int], Standing], size: int) -> int | None:
    """The smallest sample from `size` on that is conclusive if the observed shares hold.

    None if a share lies so close to the line that no practical sample would be.
    """
    sizes = range(max(size, 1), LARGEST_SAMPLE)
    return next((n for n in sizes if standing_at(n) != "inconclusive"), None)
