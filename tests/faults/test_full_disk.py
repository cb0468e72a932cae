"""A full disk is named in plain words, loses nothing, and makes nothing be paid for twice."""

import html
import resource
import sqlite3
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from django.utils import timezone

from agents.models import Step
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from agents.pipeline.queue import claim_ready
from studio import accounts
from studio.presenters.signoff import readiness_of
from studio.sweeper import Sweeper
from tests.studio_kit import SCRIPT, translate
from translation.services import outages

# A failed write would spoil the transaction that other tests run in.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_earlier_outage(monkeypatch):
    monkeypatch.setattr(outages, "_latest", outages.Outage())
    monkeypatch.setattr(outages, "RETRY_SECONDS", 0)


def no_room():
    """SQLite's own error, from a database that may not grow."""
    small = sqlite3.connect(":memory:")
    small.execute("PRAGMA max_page_count = 1")
    small.execute("CREATE TABLE one (two)")


def refusing(statement, times):
    """The next writes that begin with these words find the disk full."""
    left = iter(range(times, 0, -1))

    def wrapper(execute, sql, *rest):
        if sql.startswith(statement) and next(left, 0):
            with connection.wrap_database_errors:
                no_room()
        return execute(sql, *rest)

    return connection.execute_wrapper(wrapper)


def test_a_mistake_of_ours_is_not_taken_for_an_outage(db):
    with pytest.raises(OperationalError) as raised:
        connection.cursor().execute("SELECT * FROM nowhere")

    assert outages.cause_of(raised.value) == ""


def test_a_reply_waits_for_room_and_is_not_asked_for_again(work, standin):
    with refusing('INSERT INTO "agents_response"', 20):
        run = translate(work)

    assert run.status == "finished"
    assert len(standin.seen) == len({seen.prompt for seen in standin.seen})


def test_a_step_that_cannot_be_stored_pauses_in_the_end_with_the_cause(work, standin):
    with refusing('INSERT INTO "translation_entry"', 100):
        run = translate(work)

    assert run.status == "paused"
    assert outages.DISK_FULL in run.message
    assert len(standin.requests("translator")) == 3


def test_leases_that_ran_out_meanwhile_are_left_for_their_workers_to_renew(work, standin):
    start_translation(work, "ko", Order(profile="quick"))
    claims = dict(claim_ready())
    Step.objects.filter(pk__in=claims).update(lease_until=timezone.now() - timedelta(minutes=1))

    with refusing('UPDATE "agents_step"', 3):
        Sweeper(0, 1)._sweep_or_sit_out()
    claim_ready(slots=0)

    # A worker that is waiting for the pool hears of the database only when that wait ends.
    slowest = timezone.now() + timedelta(seconds=10)
    assert not Step.objects.filter(pk__in=claims, lease_until__lt=slowest)
    assert dict(Step.objects.filter(status="queued").values_list("pk", "claim")) == claims


def test_a_worker_does_not_take_back_a_step_that_it_is_still_running(work, standin):
    """Another process's long write keeps SQLite from taking any heartbeat."""
    start_translation(work, "ko", Order(profile="quick"))
    step, token = claim_ready()[0]
    sweeper = Sweeper(0, 1)
    sweeper._began("a task", [step, str(token)])
    Step.objects.filter(pk=step).update(lease_until=timezone.now() - timedelta(minutes=1))

    sweeper._sweep()
    assert Step.objects.get(pk=step).claim == token

    sweeper._ended("a task")
    sweeper._sweep()
    assert Step.objects.get(pk=step).claim is None


def test_an_outage_is_one_however_long_each_try_takes_to_fail(monkeypatch, caplog):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(outages, "time", clock)

    for _ in range(3):
        with outages.tolerated():
            clock.now += 10
            no_room()

    assert (outages.current().seconds, caplog.messages) == (20, [outages.DISK_FULL])


def test_people_can_read_and_a_form_and_a_runs_page_say_why_nothing_is_saved(version, client):
    client.force_login(accounts.owner())
    run = start_translation(version.translation.work, "vi", Order(profile="quick"))

    with refusing(("INSERT", "UPDATE"), 100):
        reader = client.get(reverse("version", args=[version.pk]))
        form = client.post(reverse("cancel", args=[run.pk]), headers={"Accept": "application/json"})
        page = client.get(reverse("run", args=[run.pk]))

    assert reader.status_code == 200
    assert (form.status_code, form.json()) == (507, {"error": outages.DISK_FULL})
    assert outages.DISK_FULL in html.unescape(page.text)


def test_an_approval_is_not_kept_without_its_receipt(version, client):
    """Or sending it again would tell the producer that someone has already approved."""
    client.force_login(accounts.owner())
    address = reverse("approve_version", args=[version.pk])
    form = {"seen": readiness_of(version).stamp}
    headers = {"Accept": "application/json", "Idempotency-Key": "one"}

    with refusing('INSERT INTO "studio_receipt"', 1):
        answers = [client.post(address, form, headers=headers).status_code for _ in range(3)]

    assert answers == [507, 200, 200]


def test_the_command_says_so_and_pays_for_nothing_more_and_resume_finishes(process, standin):
    def fill(seen):
        resource.prlimit(command.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    standin.first("translator", fill)
    script = process.file("script.fountain", SCRIPT)
    command = process.start("translate", script, "--to", "ko", "--profile", "quick", "--yes")
    _, said = command.communicate(timeout=120)

    assert command.returncode == 1
    assert said.endswith(f"{outages.DISK_FULL} What was stored is kept: `stet resume` goes on.\n")
    assert "Traceback" not in said
    assert [seen.role for seen in standin.seen][-2:] == ["lexicon", "translator"]
    process.run("resume")
    assert len(standin.requests("lexicon")) == 1
