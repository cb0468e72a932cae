"""Who gets the places under the one limit."""

from datetime import timedelta

import pytest
from django.utils import timezone

from agents.models import Run, Step
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_revision, start_translation
from agents.pipeline.queue import claim_ready
from studio.attendance import Attendance
from tests.studio_kit import SCRIPT, import_script, person_note


@pytest.fixture
def long_run(db, standin):
    """Makes a run whose steps are all ready."""

    def make():
        run = start_translation(import_script(SCRIPT), "vi", Order(profile="quick"))
        run.steps.update(status="ready")
        return run

    return make


def steps(claims):
    return [Step.objects.get(pk=pk) for pk, _ in claims]


def test_long_runs_leave_a_place_for_a_revision(version, long_run, settings):
    settings.STET_CONCURRENCY = 3
    long_run()
    assert len(claim_ready()) == 2
    assert claim_ready() == []

    person_note(version, "Gulls")
    start_revision(version)

    assert [step.kind for step in steps(claim_ready())] == ["revise"]


def test_a_worker_with_every_slot_held_takes_a_revision_and_nothing_else(version, long_run):
    long_run()
    assert len(claim_ready(slots=1, spare=1)) == 1
    assert claim_ready(slots=0, spare=1) == []

    person_note(version, "Gulls")
    start_revision(version)

    assert claim_ready(slots=-1, spare=1) == []
    assert [step.kind for step in steps(claim_ready(slots=0, spare=1))] == ["revise"]


def test_a_later_run_does_not_wait_out_an_earlier_one(long_run):
    first, second = long_run(), long_run()

    assert [step.run for _ in range(4) for step in steps(claim_ready(slots=1))] == [
        first,
        second,
    ] * 2


def test_a_command_counts_toward_the_limit_and_workers_leave_it_its_turn(long_run, settings):
    settings.STET_CONCURRENCY = 3
    theirs, ours = long_run(), long_run()
    Attendance("a worker", slots=8).renew()
    Run.objects.filter(pk=ours.pk).update(reserved_until=timezone.now() + timedelta(minutes=1))

    assert [step.run for step in steps(claim_ready())] == [theirs]
    assert [step.run for step in steps(claim_ready([ours.pk]))] == [ours]
    assert claim_ready() == claim_ready([ours.pk]) == []


def test_a_command_with_no_studio_running_uses_every_place(long_run, settings):
    settings.STET_CONCURRENCY = 3

    assert len(claim_ready([long_run().pk])) == 3
