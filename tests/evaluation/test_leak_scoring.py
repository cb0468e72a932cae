"""From hits to a verdict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.evaluation.leak.sampling import BY_HAND, ENOUGH_TO_PASS, batches
from agents.evaluation.leak.scoring import CEILING, ON_THE_LINE, Side, lift_interval, score

sides = st.integers(1, 300).flatmap(lambda n: st.builds(Side, st.integers(0, n), st.just(n)))


@pytest.mark.parametrize(
    ("told", "untold", "interval"),
    [
        ((56, 70), (48, 80), [0.0524, 0.3339]),
        ((9, 10), (3, 10), [0.1705, 0.8090]),
        ((5, 56), (0, 29), [-0.0381, 0.1926]),
        ((0, 10), (0, 20), [-0.1611, 0.2775]),
        ((10, 10), (0, 20), [0.6791, 1.0]),
    ],
)
def test_the_interval_is_newcombes(told, untold, interval):
    assert lift_interval(Side(*told), Side(*untold)).rounded == interval


@pytest.mark.parametrize(
    ("told", "untold", "size", "verdict"),
    [
        (0, 0, ENOUGH_TO_PASS, "passed"),
        (0, 0, 34, "inconclusive"),
        (1, 1, ENOUGH_TO_PASS, "inconclusive"),
        (6, 0, ENOUGH_TO_PASS, "inconclusive"),
        (9, 0, ENOUGH_TO_PASS, "failed"),
        (0, 0, BY_HAND, "inconclusive"),
        (BY_HAND, 0, BY_HAND, "failed"),
    ],
)
def test_the_whole_interval_must_be_on_one_side_of_the_line(told, untold, size, verdict):
    assert score(Side(told, size), Side(untold, size)).verdict == verdict


def test_the_size_that_would_settle_it_is_the_smallest_that_does():
    needed = score(Side(9, 36), Side(9, 36)).size_to_settle

    verdicts = [score(Side(n / 4, n), Side(n / 4, n)).verdict for n in (needed - 1, needed)]
    assert verdicts == ["inconclusive", "passed"]


def test_a_rise_of_exactly_the_line_names_no_size():
    found = score(Side(4, 40), Side(0, 40))

    assert found.verdict == "inconclusive"
    assert (found.size_to_settle, found.reason) == (None, ON_THE_LINE)


@pytest.mark.parametrize("hits", [400, 470, 500])
def test_readers_who_guess_it_anyway_are_at_the_ceiling(hits):
    found = score(Side(hits, 500), Side(hits, 500))

    assert found.interval[1] < 0.1
    assert (found.verdict, found.ceiling) == ("inconclusive", True)


@given(sides, sides)
def test_whatever_passes_could_have_failed(told, untold):
    found = score(told, untold)

    assert -1 <= found.interval[0] <= found.lift <= found.interval[1] <= 1
    if found.verdict == "passed":
        assert untold.rate < CEILING
        assert score(Side(told.readers, told.readers), untold).verdict == "failed"


def test_a_side_with_no_reader_is_not_run():
    assert score(Side(0, 0), Side(0, 36)).verdict == "not_run"
    assert score(Side(0, 36), Side(0, 0)).verdict == "not_run"


@given(st.integers(1, 100), st.integers(0, 1000))
def test_every_grader_gets_both_sides_equally(size, seed):
    dealt = batches(size, seed)

    assert sum(map(len, dealt)) == 2 * size
    assert all(batch.count(True) == batch.count(False) for batch in dealt)


def test_the_seed_decides_the_order():
    assert batches(12, 1) == batches(12, 1) != batches(12, 2)
