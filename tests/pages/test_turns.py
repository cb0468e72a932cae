"""Refreshes wait for each other, and hold up nothing that a person asked for."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone

from studio import handler
from studio.models import LastVisit
from translation.services import outages

REFRESH = {"X-Stet-Has": ""}


class Held:
    """Pages of which the first stays unanswered until it is let go."""

    def __init__(self):
        self.pages, self.began, self.go = handler.Pages(), threading.Event(), threading.Event()
        self.pages.get_response = self._page
        self._asked = count()

    def _page(self, request):
        if not next(self._asked):
            self.began.set()
            self.go.wait(30)
        return HttpResponse("after" if self.go.is_set() else "meanwhile")

    async def _ask(self, headers):
        answer = await self.pages.get_response_async(RequestFactory().get("/", headers=headers))
        return answer.text

    async def behind_a_refresh(self, headers, seconds):
        first = asyncio.create_task(self._ask(REFRESH))
        await asyncio.to_thread(self.began.wait, 30)
        second = asyncio.create_task(self._ask(headers))
        await asyncio.wait([second], timeout=seconds)
        self.go.set()
        await first
        return await second


@pytest.mark.parametrize(
    ("headers", "turn", "held", "answered"),
    [
        pytest.param(REFRESH, 60, 0.3, "after", id="a refresh waits its turn"),
        pytest.param({}, 60, 20, "meanwhile", id="a page does not"),
        pytest.param(REFRESH, 0.05, 20, "meanwhile", id="a slow refresh is passed"),
    ],
)
def test_what_waits_behind_a_refresh(monkeypatch, headers, turn, held, answered):
    monkeypatch.setattr(handler, "TURN_SECONDS", turn)
    monkeypatch.setitem(handler.REFRESHES_AT_ONCE, connection.vendor, 1)

    assert asyncio.run(Held().behind_a_refresh(headers, held)) == answered


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only there does one statement queue")
@pytest.mark.django_db(transaction=True)
def test_a_refresh_leaves_the_visit_to_the_next_one_while_a_step_writes(
    version, work, visit, monkeypatch
):
    monkeypatch.setattr(outages, "_latest", outages.Outage())
    client, url = visit("reviewer", work), reverse("current", args=[version.translation_id])
    client.get(url)
    earlier = timezone.now() - timedelta(minutes=1)
    LastVisit.objects.update(at=earlier)

    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as step:
        step.execute("BEGIN IMMEDIATE")
        assert client.get(url, headers=REFRESH).status_code == 200

    assert outages.current() is None and LastVisit.objects.get().at == earlier
    client.get(url, headers=REFRESH)
    assert LastVisit.objects.get().at > earlier
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA busy_timeout").fetchone() == (30_000,)
