"""Intervals, against figures that Newcombe (1998) prints for the score method."""

import pytest

from agents.evaluation.intervals import Interval, size_to_settle, wilson


@pytest.mark.parametrize(
    ("hits", "size", "ends"),
    [(81, 263, [0.2553, 0.3662]), (0, 20, [0, 0.1611]), (1, 29, [0.0061, 0.1718]), (0, 0, [0, 1])],
)
def test_wilson(hits, size, ends):
    assert wilson(hits, size).rounded == ends


def test_only_a_whole_interval_is_on_one_side_of_a_line():
    lines = (0.8, 0.85, 0.95)
    assert [Interval(0.8, 0.9).at_least(x) for x in lines] == ["passed", "inconclusive", "failed"]
    lines = (0.9, 0.8, 0.7)
    assert [Interval(0.8, 0.9).at_most(x) for x in lines] == ["passed", "inconclusive", "failed"]


def test_the_size_that_settles_is_the_smallest_and_a_share_on_the_line_has_none():
    assert size_to_settle(lambda n: wilson(0, n).at_most(0.1), 5) == 35
    assert size_to_settle(lambda n: wilson(n * 0.1, n).at_most(0.1), 5) is None
