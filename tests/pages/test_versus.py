"""People judging a comparison."""

import re

import pytest
from django.urls import reverse

from agents.evaluation.records import as_data
from agents.models import Ballot, Evaluation
from tests.evaluation.versus_kit import MARK, baseline_of, carry_out, compare, judge_by, marked
from tests.standin import Say

LINES = 13


@pytest.fixture
def evaluation(version, standin):
    """People and the model judge, and the model prefers the version."""
    baseline_of(standin, version, marked)
    judge_by(standin, lambda a, b: "B" if MARK in a else "A")
    return compare(version, judges="both")


def url(name, evaluation):
    return reverse(name, args=[evaluation.pk])


def baselines_hand(client, evaluation, place):
    page = client.get(url("ballot", evaluation), {"pair": place}).text
    return "left" if MARK in re.search(r'id="left".*', page)[0] else "right"


def choose_the_baseline(client, evaluation, count=LINES):
    client.post(url("begin_turn", evaluation))
    hands = [baselines_hand(client, evaluation, place) for place in range(1, count + 1)]
    for place, hand in enumerate(hands, 1):
        client.post(url("vote", evaluation), {"pair": place, "choice": hand})
    return hands


def test_people_and_the_model_are_counted_apart(evaluation, work, visit):
    client = visit("reviewer", work)
    choose_the_baseline(client, evaluation)
    assert as_data(evaluation)["judges"]["people"] is None

    page = client.post(url("end_turn", evaluation), follow=True).text

    found = as_data(evaluation)
    assert (found["verdict"], found["rests_on"]) == ("second_better", "people")
    assert [found["judges"][name]["win_rate"] for name in ("people", "model")] == [0, 1]
    assert "v1 against the baseline" in page and "By people:" in page and "By the model:" in page


def test_sides_change_between_pairs_and_between_people(evaluation, work, visit):
    one = choose_the_baseline(visit("translator", work), evaluation)
    visit("reviewer", work).post(url("end_turn", evaluation))
    other = choose_the_baseline(visit("producer", work), evaluation)

    assert one.count("left") in (6, 7)
    assert all(mine != theirs for mine, theirs in zip(one, other, strict=True))


def test_nothing_unblinds_a_person_until_they_finish(evaluation, work, visit):
    client = visit("producer", work)
    call = evaluation.run.steps.first().calls.get()
    files = [url("download_evaluation", evaluation), url("download_baseline", evaluation)]
    files.append(url("call", call))
    pages = [url("evaluation", evaluation), url("evaluations", evaluation.run.translation)]
    choose_the_baseline(client, evaluation, 2)

    assert [client.get(each).status_code for each in files] == [409] * 3
    assert not any(re.search("is preferred|Win rate", client.get(each).text) for each in pages)
    ballot = client.get(url("ballot", evaluation)).text.partition("</main>")[0]
    assert "Pair 3" in ballot and not re.search(r"baseline|\bv1\b|first|second", ballot)

    client.post(url("end_turn", evaluation))

    assert all(MARK in client.get(each).content.decode() for each in files)
    assert all("Win rate" in client.get(each).text for each in pages)


def test_a_choice_can_be_changed_until_the_turn_ends(evaluation, work, visit):
    client = visit("translator", work)
    choose_the_baseline(client, evaluation, 2)
    client.post(url("vote", evaluation), {"pair": 1, "choice": "tie"})
    assert "Pair 3 of 13" in client.get(url("ballot", evaluation)).text
    client.post(url("end_turn", evaluation))

    late = client.post(url("vote", evaluation), {"pair": 3, "choice": "left"})

    found = as_data(evaluation)
    people = found["judges"]["people"]
    assert late.status_code == 409
    assert (people["ties"], people["losses"], people["unjudged"]) == (1, 1, LINES - 2)
    assert found["rests_on"] == "model"


@pytest.mark.parametrize("sent", [(0, "left"), (LINES + 1, "left"), (1, "first"), ("x", "tie")])
def test_a_bad_vote_is_refused(evaluation, work, visit, sent):
    form = dict(zip(("pair", "choice"), sent, strict=True))

    assert visit("producer", work).post(url("vote", evaluation), form).status_code == 400
    assert not Ballot.objects.exists()


def test_people_alone_call_no_judge_and_give_no_result_until_one_finishes(
    version, work, visit, standin
):
    baseline_of(standin, version, lambda s, text: marked(s, text.replace(" ", " <b>x</b> ", 1)))
    client = visit("translator", work)
    client.post(url("start_versus", version.translation), {"version": 1, "judges": "people"})
    evaluation = carry_out(Evaluation.objects.get())
    assert evaluation.result is None

    choose_the_baseline(client, evaluation)
    ballot = client.get(url("ballot", evaluation), {"pair": 1}).text
    page = client.post(url("end_turn", evaluation), follow=True).text

    assert evaluation.result.verdict == "second_better"
    assert not standin.requests("versus_judge")
    assert all("&lt;b&gt;x" in each and "<b>x" not in each for each in (ballot, page))


def test_the_run_names_every_place_that_the_script_will_go(version, work, visit):
    form = {"version": 1, "judges": "model"}
    page = visit("producer", work).post(url("start_versus", version.translation), form, follow=True)

    assert "also sends the script through openai" in page.text and "Accept and start" in page.text


def test_a_comparison_that_did_not_run_shows_no_rate(version, work, visit, standin):
    standin.script("versus_judge", lambda seen: Say("", stop="refusal"))

    page = visit("reviewer", work).get(url("evaluation", compare(version))).text

    assert "Not run" in page and "Win rate" not in page


def test_deleting_the_work_takes_its_ballots(evaluation, work, visit):
    choose_the_baseline(visit("producer", work), evaluation, 1)

    visit("owner").post(url("delete_work", work), {"title": work.title})

    assert not Ballot.objects.exists()
