"""Retries, pauses, cancelling, and workers that die."""

from datetime import timedelta

import pytest
from django.utils import timezone

from agents.models import Response, Run, Step
from agents.pipeline import control
from agents.pipeline.claims import Claim, ClaimLost
from agents.pipeline.execution import MOST_RETRIES, execute
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_revision, start_translation
from agents.pipeline.progress import progress_of
from agents.pipeline.queue import claim_ready
from tests.standin import Fail, Say
from tests.studio_kit import drain, finished, member, person_note, translate, work_until
from translation.errors import Conflict
from translation.services import locks


def test_rate_limits_overloads_and_broken_streams_are_retried(work, standin):
    standin.first("translator", Fail(429), Say("{}", error_event="overloaded_error"), Say(cut=True))

    run = translate(work)

    assert (run.status, run.version.gaps) == ("finished", 0)
    assert len(standin.requests("translator")) == 3 + 3


def test_each_retry_waits_longer_and_holds_no_worker(work, standin, settings):
    settings.STET_BACKOFF_SECONDS = 10
    standin.script("lexicon", lambda seen: Fail(529))
    run = start_translation(work, "ko", Order(profile="quick"))

    waits = []
    for _ in range(3):
        drain()
        step = run.steps.get(kind="names")
        assert (step.status, step.claim) == ("ready", None)
        waits.append((step.not_before - timezone.now()).total_seconds())
        run.steps.update(not_before=None)

    assert 5 < waits[0] < waits[1] < waits[2] <= 50
    assert "Trying again (3 of" in progress_of(run.pk).message


def test_a_service_that_stays_down_pauses_the_run(work, standin):
    standin.script("lexicon", lambda seen: Fail(503))

    run = translate(work)

    assert run.status == "paused"
    assert len(standin.requests("lexicon")) == MOST_RETRIES + 1


@pytest.mark.parametrize(
    ("failure", "message"),
    [(Fail(401), "API key was refused"), (Fail(402, "billing_error"), "credit is spent")],
)
def test_a_bad_key_or_no_credit_pauses_and_resuming_repeats_nothing(
    work, standin, failure, message
):
    standin.first("translator", None, failure)

    run = translate(work)
    assert run.status == "paused"
    assert message in run.message
    control.resume(run)

    assert finished(run).status == "finished"
    assert len(standin.requests("translator")) == 3 + 1


def test_a_fault_in_our_own_code_pauses_the_run_instead_of_looping(work, standin, monkeypatch):
    monkeypatch.setattr("agents.pipeline.steps.assemble.freeze", None)

    run = translate(work)

    assert (run.status, run.version.frozen_at) == ("paused", None)
    assert "TypeError" in run.message


def test_a_cancelled_run_makes_no_call_until_it_is_resumed(work, standin):
    run = start_translation(work, "ko", Order(profile="quick"))
    work_until("translate")
    execute(*claim_ready()[0])
    (queued,) = claim_ready()

    control.cancel(run)
    execute(*queued)
    drain()
    assert len(standin.requests("translator")) == 1

    control.resume(run)
    assert finished(run).status == "finished"
    assert len(standin.requests("translator")) == 3
    with pytest.raises(Conflict):
        control.cancel(run)


def test_a_cancelled_revision_cannot_be_resumed_beside_another(version):
    person_note(version, "Gulls")
    first = start_revision(version)
    control.cancel(first)
    start_revision(version)

    with pytest.raises(Conflict, match="being revised into v3"):
        control.resume(first)


def test_a_step_delivered_twice_runs_once(work, standin):
    start_translation(work, "ko", Order(profile="quick"))
    claim = claim_ready()[0]

    assert Claim.begin(*claim)
    execute(*claim)

    assert standin.seen == []


def test_a_dead_workers_step_is_given_out_again_and_it_can_write_no_more(work, standin):
    run = start_translation(work, "ko", Order(profile="quick"))
    work_until("names")
    (first,) = claim_ready()
    dead = Claim.begin(*first)
    assert claim_ready() == []

    run.steps.filter(status="running").update(lease_until=timezone.now() - timedelta(seconds=1))
    (second,) = claim_ready()

    assert second[0] == first[0]
    with pytest.raises(ClaimLost):
        dead.finish({})


def test_a_step_run_again_reuses_its_calls_even_if_a_lock_changed(work, standin):
    standin.first("translator", Say("not JSON"), Fail(401))
    run = translate(work)
    lock = run.version.translation.locks.get(source="MARA")
    locks.approve(lock, "마라", member(work, "producer"))

    control.resume(run)
    finished(run)

    faulty, refused, retried, second, _ = standin.requests("translator")
    assert retried.prompt == refused.prompt != faulty.prompt
    assert "MARA = 마라" in second.part("locks")


def test_a_revision_goes_before_a_long_run(version, settings):
    settings.STET_CONCURRENCY = 1
    start_translation(version.translation.work, "vi", Order(profile="quick"))
    person_note(version, "Gulls")
    start_revision(version)

    assert [Step.objects.get(pk=pk).kind for pk, _ in claim_ready()] == ["revise"]
    assert claim_ready() == []


def test_a_command_and_the_server_leave_each_others_runs_alone(work, standin):
    ours, theirs = (start_translation(work, code, Order(profile="quick")) for code in ("ko", "vi"))
    work_until("names")
    Run.objects.filter(pk=ours.pk).update(reserved_until=timezone.now() + timedelta(minutes=1))

    assert [pk for pk, _ in claim_ready()] == [theirs.steps.get(kind="names").pk]
    theirs.steps.filter(status="queued").update(status="ready")
    assert [pk for pk, _ in claim_ready([ours.pk])] == [ours.steps.get(kind="names").pk]


def test_cost_comes_from_tokens_and_is_unknown_without_a_price(work, standin):
    priced, unpriced = translate(work), translate(work, "vi", engine="openai")

    prices = {"claude-opus-5-6": (4, 20), "claude-sonnet-5-6": (2, 10)}
    expected = sum(
        (r.input_tokens * prices[r.model][0] + r.output_tokens * prices[r.model][1]) / 1e6
        for r in Response.objects.filter(call__step__run=priced)
    )
    assert float(progress_of(priced.pk).cost) == pytest.approx(expected)
    assert (unpriced.status, progress_of(unpriced.pk).cost) == ("finished", None)
