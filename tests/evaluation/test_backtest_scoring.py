"""What counts as found, as a false alarm, and as a pass."""

import pytest

from agents.evaluation.backtest.defects import DEFECTS, Plant
from agents.evaluation.backtest.scoring import Flag, Outcome, outcomes, score

FLAG = Flag("meaning", [1], "Wrong.")


def scored(found, planted, alarms, paraphrased, kinds=tuple(DEFECTS), doubt=""):
    defects = [(kinds[n % len(kinds)], n < found) for n in range(planted)]
    harmless = [("paraphrase", n < alarms) for n in range(paraphrased)]
    lines = [Outcome(0, 1, kind, "", True, (FLAG,) * hit) for kind, hit in defects + harmless]
    return score(lines, doubt)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((80, 90, 3, 90), "passed"),
        ((79, 90, 3, 90), "inconclusive"),
        ((80, 90, 4, 90), "inconclusive"),
        ((10, 10, 0, 10), "inconclusive"),
        ((90, 90, 0, 0), "inconclusive"),
        ((64, 90, 0, 90), "failed"),
        ((90, 90, 15, 90), "failed"),
        ((0, 0, 0, 90), "not_run"),
    ],
)
def test_a_pass_needs_both_whole_intervals(counts, verdict):
    got, reason, figures = scored(*counts)
    assert (got, figures["passed"]) == (verdict, verdict == "passed")
    assert bool(reason) == (verdict in ("inconclusive", "not_run"))


def test_an_inconclusive_result_names_the_size_that_would_settle_it():
    _, reason, figures = scored(10, 10, 0, 10)
    assert figures["size_to_settle"] == 35
    assert "35 defects" in reason
    assert [scored(n, n, 0, n)[0] for n in (34, 35)] == ["inconclusive", "passed"]


def test_too_few_kinds_cannot_pass_but_can_fail():
    eight = tuple(DEFECTS)[:8]
    assert [scored(n, 90, 0, 90, eight)[0] for n in (90, 0)] == ["inconclusive", "failed"]


def test_a_doubt_leaves_nothing_conclusive():
    assert {scored(n, 90, 0, 90, doubt="Hm.")[:2] for n in (90, 0)} == {("inconclusive", "Hm.")}


@pytest.mark.parametrize(
    ("kind", "flatter", "flagged"),
    [
        ("emotion", True, [1]),
        ("emotion", False, []),
        ("reversal", True, []),
        ("paraphrase", True, [1, 2, 3]),
    ],
)
def test_a_flag_on_a_beat_finds_only_flattening_and_alarms_only_without_a_cause(
    kind, flatter, flagged
):
    plants = [Plant(0, 1, kind, "a"), Plant(0, 3, "paraphrase", "b")]
    flag = Flag("emotion", [1, 2, 3], "Off.", True, flatter)
    lines = outcomes(0, plants, {1, 2, 3, 4}, [flag])
    assert [line.key for line in lines if line.flags] == flagged


def test_an_unaudited_scene_misses_its_defects_and_earns_nothing_for_its_paraphrases():
    plants = [Plant(0, 1, "joke", "a"), Plant(0, 3, "paraphrase", "b")]
    figures = score(outcomes(0, plants, {7}, []))[2]
    counts = [figures[name] for name in ("planted", "found", "unaudited", "paraphrased")]
    assert counts == [1, 0, 1, 0]
    assert figures["false_alarm_rate"] is None
