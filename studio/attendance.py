"""How a process lets the health page and `restore` know of it."""

import math
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.conf import settings
from django.db import connection
from django.utils import timezone

from agents.engines import ENGINES
from agents.models import Presence
from translation.services import outages

_RENEW_SECONDS = 5


class Attendance:
    def __init__(self, queue: str, slots: int) -> None:
        self._queue = queue
        self._facts = {
            "name": f"{socket.gethostname()}:{os.getpid()}",
            "slots": slots,
            "limit": settings.STET_CONCURRENCY,
            "engines": [name for name, engine in ENGINES.items() if not engine.problem()],
        }
        self._renewed = -math.inf

    def renew(self) -> None:
        if time.monotonic() - self._renewed < _RENEW_SECONDS:
            return
        now = timezone.now()
        if not Presence.objects.filter(queue=self._queue).update(seen_at=now):
            # Workers that were killed have left their rows behind.
            Presence.objects.filter(seen_at__lt=now - Presence.LASTS).delete()
            Presence.objects.create(queue=self._queue, seen_at=now, **self._facts)
        self._renewed = time.monotonic()

    def end(self) -> None:
        self._renewed = -math.inf
        Presence.objects.filter(queue=self._queue).delete()


@contextmanager
def attending_without_a_worker() -> Iterator[None]:
    attendance, over = Attendance(f"pages-{uuid4().hex}", slots=0), threading.Event()

    def attend() -> None:
        while not over.is_set():
            with outages.tolerated():
                attendance.renew()
            connection.close()
            over.wait(_RENEW_SECONDS)
        with outages.tolerated():
            attendance.end()

    thread = threading.Thread(target=attend, name="attendance", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        # If the database is away, the row is left to go stale.
        thread.join(1)
