"""The interval is held to its promise by simulation."""

from random import Random

import pytest

from agents.evaluation.intervals import wilson
from agents.evaluation.versus.rates import Rate, tally

TRIALS = 1_000


def simulated(random, scenes, share, together, ties):
    """Uneven scenes, each with its own chance of a win. `together` correlates their lines."""
    weight = 1 / together - 1
    for _ in range(scenes):
        chance = random.betavariate(share * weight, (1 - share) * weight)
        lines = range(random.choice([1, 2, 3, 5, 8, 16]))
        yield [0.5 if random.random() < ties else float(random.random() < chance) for _ in lines]


def coverage(interval_of, scenes, share, together, ties):
    random, truth = Random(7), ties / 2 + (1 - ties) * share
    samples = (list(simulated(random, scenes, share, together, ties)) for _ in range(TRIALS))
    return sum(low <= truth <= high for low, high in map(interval_of, samples)) / TRIALS


def clustered(sample):
    return Rate.of(sample).interval()


@pytest.mark.parametrize("scenes", [3, 8, 20, 60])
@pytest.mark.parametrize(("share", "ties"), [(0.5, 0), (0.5, 0.4), (0.8, 0.2)])
@pytest.mark.parametrize("together", [0.01, 0.2, 0.6])
def test_the_interval_covers_the_true_rate(scenes, share, together, ties):
    covered = coverage(clustered, scenes, share, together, ties)

    assert covered >= 0.93
    assert covered <= 0.99 or scenes < 20, "It is needlessly wide."


def test_an_interval_that_ignores_scenes_fails_the_same_simulation():
    def by_line(sample):
        return wilson(sum(map(sum, sample)), sum(map(len, sample)))

    assert coverage(by_line, 20, 0.5, 0.6, 0) < 0.7


def test_the_same_wins_prove_less_when_whole_scenes_go_one_way():
    spread = [
        (scene, "first" if line < 7 else "second") for scene in range(10) for line in range(10)
    ]
    bunched = [(scene, "first" if scene < 7 else "second") for scene, _ in spread]

    assert tally(spread)["win_rate"] == tally(bunched)["win_rate"] == 0.7
    assert tally(spread)["verdict"] == "first_better"
    assert tally(bunched)["verdict"] == "no_clear_difference"


def test_one_scene_settles_nothing():
    counted = tally([(1, "first")] * 50)

    assert (counted["verdict"], counted["interval"]) == ("no_clear_difference", [0, 1])


def test_ties_count_as_half_and_are_also_left_out():
    counted = tally(enumerate(["first"] * 3 + ["tie"] * 6 + ["second"]))

    assert (counted["wins"], counted["ties"], counted["losses"]) == (3, 6, 1)
    assert (counted["win_rate"], counted["win_rate_without_ties"]) == (0.6, 0.75)


def test_a_sample_of_the_size_to_settle_does_settle():
    winners = ["first"] * 6 + ["second"] * 4
    needed = tally(enumerate(winners))["size_to_settle"]

    assert tally(enumerate(winners * (needed // 10 + 1)))["verdict"] == "first_better"
    assert tally(enumerate(winners * (needed // 10 - 1)))["verdict"] == "no_clear_difference"
    assert tally(enumerate(["first", "second"] * 5))["size_to_settle"] is None
