"""The leak test as a stage, which runs once per draft."""

import pytest

from agents.evaluation.leak.standing import is_due, latest_for
from agents.models import Evaluation
from agents.pipeline import control
from agents.pipeline.accounts import accounts_of
from agents.pipeline.estimates import estimate
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_stages, start_translation
from studio.presenters.runs import plan_of
from tests.drafts.kit import catch_up, new_draft, rewritten
from tests.evaluation.leak_kit import leak_tested, naming
from tests.judging_kit import judge, set_brief, standard
from tests.standin.reading import part
from tests.studio_kit import finished, member, person_note, revise, translate
from translation.errors import BadInput


@pytest.fixture(autouse=True)
def few_readers(monkeypatch):
    monkeypatch.setattr("agents.evaluation.leak.sampling.ENOUGH_TO_PASS", 4)


def test_thorough_tests_a_draft_once_for_all_its_languages(work, standin):
    order = Order(profile="thorough", unattended=True)
    korean, vietnamese = (start_translation(work, each, order) for each in ("ko", "vi"))

    assert finished(korean).status == finished(vietnamese).status == "finished"
    evaluation = Evaluation.objects.get()
    assert latest_for(korean.version) == latest_for(vietnamese.version) == evaluation
    assert evaluation.result.size == len(standin.requests("leak_reader")) == 8
    accounts, _ = accounts_of(korean.version)
    assert [each.calls for each in accounts if each.stage == "leak"] == [10]


def test_standard_has_no_leak_test(work, standin):
    assert latest_for(standard(work).version) is None


def test_a_revision_is_not_tested_again_but_a_new_draft_is(work, standin):
    first = translate(work, on=["leak"]).version
    person_note(first, "Flour")
    revised = revise(first)
    new_draft(work, rewritten("warm", "cold"))

    caught_up = catch_up(revised)

    old, new = Evaluation.objects.all()
    assert (latest_for(revised), latest_for(caught_up)) == (old, new)
    assert new.result.size == 8 and "cold air" in new.seal.data["papers"]
    assert "warm air" not in new.seal.data["script"]


def test_a_leak_is_flagged_and_blocks_nothing(work, standin):
    set_brief(work, member(work, "producer"), purpose="A pitch: he returns by zeppelin")

    run = translate(work, on=["leak"])

    assert (run.status, run.translation.current) == ("finished", run.version)
    assert latest_for(run.version).result.verdict == "failed"
    assert "gives away" in run.steps.get(kind="leak_score").result["remark"]


def test_a_control_does_not_speak_for_the_draft(version):
    assert leak_tested(version, plant_spoiler=True).result.verdict == "failed"

    assert is_due(version.draft) and latest_for(version) is None


def test_a_failure_stays_with_its_version_until_a_test_of_that_version_passes(version, standin):
    told = {"guesses": ["A zeppelin."]}
    standin.script("leak_reader", lambda seen: part(seen.system, "papers") and told)
    failure = leak_tested(version)
    standin.scripts.clear()
    afresh = translate(version.translation.work).version

    unsettled, other = leak_tested(version, size=1), leak_tested(afresh, size=35)

    assert (unsettled.result.verdict, other.result.verdict) == ("inconclusive", "passed")
    assert (latest_for(version), latest_for(afresh)) == (failure, other)
    cleared = leak_tested(version, size=35)
    assert latest_for(version) == cleared


def test_a_stage_that_was_cancelled_or_examined_nothing_is_still_due(version, standin):
    control.cancel(start_stages(version, ["leak"]))
    standin.script("leak_finder", naming(9999))
    run = judge(version, "leak")
    assert latest_for(version).result.verdict == "not_run"
    assert [node.state for (node,) in plan_of(run, run.steps.all())] == ["not run"]

    standin.scripts.clear()
    judge(version, "leak")

    assert latest_for(version).result.size == 8
    with pytest.raises(BadInput, match="still has something to do"):
        start_stages(version, ["leak"])


def test_the_estimate_covers_what_the_readers_are_sent(version, standin):
    run = start_stages(version, ["leak"], estimate_first=True)
    low, high = estimate(run).tokens_in
    assert finished(run).status == "proposed" and not standin.seen

    control.resume(run)
    finished(run)

    (account,) = (each for each in accounts_of(version)[0] if each.stage == "leak")
    assert low <= account.tokens_in <= high
