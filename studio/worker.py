"""A Celery worker and the sweeper that feeds it, as threads of this process."""

import os
import sys
import threading
from collections.abc import Collection
from typing import NoReturn

from django.conf import settings
from django.db import connection

from studio.celery import app
from studio.sweeper import SPARE_THREADS, Sweeper
from translation.services import outages, storage

POLL_SECONDS = 1


class Worker:
    """Works on every run, or only on `only_runs`, which other processes then leave alone.

    With `only_engine`, it takes no step that would call another engine.
    """

    def __init__(self, only_runs: Collection[int] | None = None, *, only_engine: str = "") -> None:
        self._sweeper = Sweeper(settings.STET_CONCURRENCY, POLL_SECONDS, only_runs, only_engine)

    def start(self) -> None:
        # These steps never leave the process, so a team's Redis is not needed for them.
        app.conf.update(
            broker_read_url="memory://localhost/",
            broker_write_url="memory://localhost/",
            CELERY_BROKER_USE_SSL=False,
            CELERY_BROKER_TRANSPORT_OPTIONS={"polling_interval": 0.05},
        )
        celery = app.WorkController(
            pool="threads",
            concurrency=settings.STET_CONCURRENCY + SPARE_THREADS,
            queues=[self._sweeper.queue],
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        threading.Thread(target=celery.start, name="celery", daemon=True).start()
        self._sweeper.start()

    def stop(self) -> None:
        self._sweeper.leave()

    def exit(self, code: int) -> NoReturn:
        """Stop, and leave at once: a normal exit would wait for every model call in flight."""
        self.stop()
        with outages.tolerated():
            _empty_log_briefly()
        connection.close()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code)


def _empty_log_briefly() -> None:
    """SQLite does this as its last connection closes, but other threads still hold theirs."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=1000")
        storage.empty_log()
