"""A Celery worker and the sweeper that feeds it, as threads of this process."""

import logging
import os
import sys
import threading
from collections.abc import Collection
from typing import NoReturn
from uuid import UUID

from django.conf import settings
from django.db import connection

from agents.models import Step
from agents.pipeline.queue import claim_ready, with_sequels, work_waiting
from agents.tasks import run_step
from studio.celery import app

POLL_SECONDS = 1

logger = logging.getLogger(__name__)


class Worker:
    """Works on every run, or only on `only_runs`, which other processes then leave alone.

    With `only_engine`, it takes no step that would call another engine.
    """

    def __init__(self, only_runs: Collection[int] | None = None, *, only_engine: str = "") -> None:
        self._only_runs = only_runs
        self._only_engine = only_engine
        self._claims: dict[int, UUID] = {}
        self._stopped = threading.Event()
        self._sweeper = threading.Thread(target=self._sweep, name="sweeper", daemon=True)

    def start(self) -> None:
        celery = app.WorkController(
            pool="threads",
            concurrency=settings.STET_CONCURRENCY,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        threading.Thread(target=celery.start, name="celery", daemon=True).start()
        self._sweeper.start()

    def stop(self) -> None:
        """Hand back what this process holds, so that the next one need not wait out a lease."""
        self._stopped.set()
        work_waiting.set()
        self._sweeper.join()
        held = Step.objects.filter(status__in=Step.CLAIMED).values_list("id", "claim")
        ours = [claim for step_id, claim in held if self._claims.get(step_id) == claim]
        Step.objects.filter(claim__in=ours).update(
            status=Step.Status.READY, claim=None, lease_until=None
        )
        with_sequels(self._only_runs or ()).update(reserved_until=None)

    def exit(self, code: int) -> NoReturn:
        """Stop, and leave at once: a normal exit would wait for every model call in flight."""
        self.stop()
        connection.close()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code)

    def _sweep(self) -> None:
        while not self._stopped.is_set():
            work_waiting.clear()
            try:
                for step_id, token in claim_ready(self._only_runs, only_engine=self._only_engine):
                    self._claims[step_id] = token
                    run_step.delay(step_id, str(token))
            except Exception:
                # If this thread died, every run would stop without a word.
                logger.exception("The sweep for ready steps failed")
            work_waiting.wait(POLL_SECONDS)
        connection.close()
