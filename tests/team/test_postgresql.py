"""What PostgreSQL does otherwise than SQLite. The last test runs the others on it."""

import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.db import OperationalError, connection, transaction
from django.db.backends.signals import connection_created

from agents.models import Step
from agents.pipeline import manual
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from agents.pipeline.queue import claim_ready
from agents.roles import ROLES
from studio import handler
from tests.needs import ROOT
from tests.studio_kit import lock, translate
from translation import precedence
from translation.errors import BadInput
from translation.models import LockEvent, Work
from translation.screenplay.locked import Term, TermKind
from translation.services.locks import Proposal, propose
from translation.services.works import translation_into

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(job, count=6):
    ready = threading.Barrier(count)

    def in_a_thread(_):
        try:
            connection.ensure_connection()
            ready.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(in_a_thread, range(count)))


def test_transactions_that_read_and_then_write_lose_nothing(work):
    @transaction.atomic
    def count_on():
        seen = Work.objects.get().last_key
        time.sleep(0.02)
        Work.objects.update(last_key=seen + 1)

    before = Work.objects.get().last_key
    at_once(count_on)

    assert Work.objects.get().last_key == before + 6


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's writers share a process")
@pytest.mark.parametrize("ending", ["commit", "rollback", "close", "cut"])
def test_steps_give_way_to_a_transaction_until_it_ends(ending):
    endings = {
        "commit": Work.objects.exists,
        "rollback": lambda: transaction.set_rollback(True),
        "close": connection.close,
        "cut": lambda: connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())"),
    }

    with suppress(OperationalError), transaction.atomic():
        during = precedence._pages
        endings[ending]()

    assert (during, precedence._pages) == (1, 0)


def test_proposals_are_stored_together_and_the_first_spelling_stands(
    work, django_assert_max_num_queries
):
    korean = translation_into(work, "ko")
    lock(korean, "name", "OTTO", "오토")
    names = [("Otto", "오또"), *((f"Gull {n}", f"갈매기 {n}") for n in range(40)), ("GULL 0", "새")]

    with django_assert_max_num_queries(10):
        propose(korean, (Proposal(Term(TermKind.NAME, *name)) for name in names))

    stored = [("OTTO", "오토"), *names[1:-1]]
    assert list(korean.locks.values_list("source", "target")) == stored
    proposed = LockEvent.objects.filter(action="proposed", person=None)
    assert list(proposed.values_list("lock__source", "target")) == stored[1:]


def test_sweepers_that_race_keep_the_limit(work, settings):
    settings.STET_CONCURRENCY = 4
    start_translation(work, "ko", Order()).steps.update(status="ready")

    claimed = [pk for claims in at_once(lambda: claim_ready(slots=1)) for pk, _ in claims]

    assert len(claimed) == len(set(claimed)) == 3


def test_a_nul_stops_no_write(work):
    step = start_translation(work, "ko", Order(profile="quick")).steps.first()
    written = r"\u0000 \\u0000 한"

    Step.objects.filter(pk=step.pk).update(message="a\x00b", result={"k": ["a\\\x00b", written]})

    step.refresh_from_db()
    assert step.message.replace("\x00", "") == "ab"
    assert [each.replace("\x00", "") for each in step.result["k"]] == ["a\\b", written]


def test_a_pasted_request_lists_the_fields_in_the_order_of_writing(work):
    translate(work, engine="manual")

    request = manual.request_data(manual.waiting_requests().first())

    assert repr(request["schema"]) == repr(ROLES[request["role"]].schema)


def test_long_values_are_stored_or_refused_in_words(work):
    syllables = "".join(map(chr, random.Random(1).choices(range(0xAC00, 0xD7A4), k=2000)))

    assert lock(translation_into(work, "ko"), "term", syllables, "말").source == syllables
    with pytest.raises(BadInput, match="at most 200 characters"):
        start_translation(work, "vi", Order(model="m" * 201))


def test_a_pages_thread_keeps_its_sqlite_connection_and_gives_postgresqls_back(monkeypatch):
    monkeypatch.setattr(handler, "MOST_AT_ONCE", 1)
    pages, opened = handler.Pages(), []
    headers = [(b"host", b"localhost"), (b"cookie", b"stet_session=" + b"a" * 32)]

    def count(**_):
        opened.append(threading.current_thread().name)

    @async_to_sync
    async def status():
        asking = HttpCommunicator(pages, "GET", "/", headers=headers)
        response = await asking.get_response(10)
        await asking.wait(10)
        return response["status"]

    connection_created.connect(count)
    try:
        assert [status(), status(), status()] == [302] * 3
    finally:
        connection_created.disconnect(count)
        pages._threads.submit(lambda: connection.close()).result()

    assert opened.count("page_0") == (1 if connection.vendor == "sqlite" else 3)


@pytest.mark.skipif(connection.vendor == "postgresql", reason="these tests are already on it")
def test_all_of_this_holds_on_postgresql(postgres):
    named = postgres.new_database()
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__],
        cwd=ROOT,
        env={**os.environ, "STET_TEST_DATABASE_URL": named},
        capture_output=True,
        encoding="utf-8",
    )

    assert done.returncode == 0, done.stdout
    with psycopg.connect(named) as untouched:
        assert not untouched.execute("SELECT * FROM pg_stat_user_tables").fetchall()
    assert "11 passed, 1 skipped" in done.stdout
