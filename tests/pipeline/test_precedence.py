"""Steps wait for pages, but never for ever, and never while a page waits for them."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.db import transaction
from django.http import HttpResponse

from agents import tasks
from studio import asgi, handler
from translation import precedence
from translation.models import Work
from translation.services.recall import recall

TOKEN = "0" * 32


@contextmanager
def step_in_a_thread():
    arrived, passed = threading.Event(), threading.Event()

    def step():
        with precedence.giving_way(unless=lambda: bool(arrived.set())):
            precedence.give_way()
        passed.set()

    threading.Thread(target=step, daemon=True).start()
    assert arrived.wait(30)
    yield passed


@pytest.fixture
def waits(monkeypatch):
    """Each time that this thread would have waited for a page. The page never ends."""
    times = []
    monkeypatch.setattr(precedence._page_ended, "wait_for", lambda *_: times.append(1))
    monkeypatch.setattr(precedence, "TURN_SECONDS", 0)
    with precedence.going_first():
        yield times


def test_a_step_goes_on_when_the_last_page_has_been_served(monkeypatch):
    monkeypatch.setattr(precedence, "LONGEST_WAIT_SECONDS", 600)
    with precedence.going_first():
        with precedence.going_first(), step_in_a_thread() as passed:
            pass
        assert not passed.wait(0.2)

    assert passed.wait(30)


def test_a_step_gets_a_turn_beside_a_page_that_never_ends(waits, monkeypatch):
    monkeypatch.setattr(precedence, "TURN_SECONDS", 600)
    with precedence.giving_way(unless=lambda: False):
        for _ in range(5):
            precedence.give_way()

    assert len(waits) == 1


def test_a_page_does_not_wait_for_itself(waits):
    precedence.give_way()

    assert not waits


@pytest.mark.django_db(transaction=True)
def test_a_step_waits_at_a_query_unless_it_holds_what_a_page_may_need(waits, monkeypatch):
    counted = []

    def count_waits():
        waits.clear()
        Work.objects.exists()
        counted.append(len(waits))
        return ()

    def step(*_):
        count_waits()
        with transaction.atomic():
            count_waits()
        recall(object(), count_waits)

    monkeypatch.setattr(tasks, "execute", step)
    tasks.run_step(1, TOKEN)

    assert counted == [1, 0, 0]


def test_a_request_goes_first_until_it_ends_even_badly(monkeypatch, transactional_db):
    seen = []

    def page(_):
        seen.append(bool(precedence._pages))
        raise ValueError

    @async_to_sync
    async def request():
        await HttpCommunicator(asgi.application, "GET", "/").get_response()

    monkeypatch.setattr(asgi.pages, "get_response", page)
    with pytest.raises(ValueError):
        request()

    assert (seen, precedence._pages) == ([True], 0)


def test_steps_wait_for_a_slow_view_but_not_for_a_slow_browser(monkeypatch, transactional_db):
    seen, halves = [], [False, True]

    async def receive():
        if not halves:
            await asyncio.Event().wait()
        seen.append(("receiving", precedence._pages))
        await asyncio.sleep(0.01)
        return {"type": "http.request", "body": b"half", "more_body": halves.pop()}

    def page(_):
        seen.append(("answering", precedence._pages))
        return HttpResponse()

    async def send(_):
        seen.append(("sending", precedence._pages))

    monkeypatch.setattr(handler, "PROMPT_SECONDS", 0)
    monkeypatch.setattr(asgi.pages, "get_response", page)
    scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
    async_to_sync(asgi.application)(scope, receive, send)

    assert seen == [("receiving", 1), ("receiving", 0), ("answering", 1), *[("sending", 0)] * 2]
