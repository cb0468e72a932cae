"""The thread that feeds one worker.

Each worker has its own, which claims a step only when a thread is free to begin it. So no
backlog forms in the broker, and a step that is waiting stays a ready row that any worker may take.
"""

import logging
import threading
from collections.abc import Collection
from typing import Any
from uuid import UUID, uuid4

from celery.signals import task_postrun, task_prerun
from django.db import connection, transaction

from agents.models import Step
from agents.pipeline.claims import lease_end
from agents.pipeline.queue import claim_ready, hand_back, with_sequels, work_waiting
from agents.tasks import run_step
from studio.attendance import Attendance
from translation.phrases import phrase
from translation.services import outages

SPARE_THREADS = 1
"""Beside its slots, a worker keeps a thread for a step that someone is waiting for."""
UNDELIVERED = phrase("Redis refuses this step. The worker keeps trying, and its log has the cause.")

logger = logging.getLogger(__name__)


class Sweeper:
    def __init__(
        self,
        slots: int,
        poll_seconds: float,
        only_runs: Collection[int] | None = None,
        only_engine: str = "",
    ) -> None:
        self.queue = f"stet-{uuid4().hex}"
        self._slots = slots
        self._poll_seconds = poll_seconds
        self._only_runs = only_runs
        self._only_engine = only_engine
        self._claims: set[UUID] = set()
        self._attendance = (
            None if only_runs is not None or only_engine else Attendance(self.queue, slots)
        )
        self._in_threads: dict[str, UUID] = {}
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None
        task_prerun.connect(self._began)
        task_postrun.connect(self._ended)

    @property
    def is_busy(self) -> bool:
        return bool(self._in_threads)

    def start(self) -> None:
        self._stopped.clear()
        self._thread = threading.Thread(target=self._run, name="sweeper", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        work_waiting.set()
        if self._thread:
            self._thread.join()

    def withdraw(self) -> None:
        """Take no more steps, and give up those that have not begun. The others may finish."""
        self.stop()
        with outages.tolerated():
            hand_back(Step.objects.filter(claim__in=self._claims, status=Step.Status.QUEUED))
            if self._attendance:
                self._attendance.end()
        # This thread may not need one again for weeks, by when it would be dead.
        connection.close()

    def leave(self) -> None:
        """Hand back what this process holds, so that the next one need not wait out a lease."""
        self.withdraw()
        with outages.tolerated():
            hand_back(Step.objects.filter(claim__in=self._claims))
            with_sequels(self._only_runs or ()).update(reserved_until=None)

    def _began(self, task_id: str, args: list[Any], **_: Any) -> None:
        self._in_threads[task_id] = UUID(args[1])

    def _ended(self, task_id: str, **_: Any) -> None:
        self._in_threads.pop(task_id, None)
        work_waiting.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            work_waiting.clear()
            try:
                self._sweep_or_sit_out()
            except Exception:
                # If this thread died, every run would stop without a word.
                logger.exception("The sweep for ready steps failed")
                connection.close()
                self._stopped.wait(1)
            work_waiting.wait(self._poll_seconds)
        connection.close()

    def _sweep_or_sit_out(self) -> None:
        with outages.tolerated():
            self._sweep()
            return
        # Nobody could renew a lease meanwhile, and a live worker's call must not be made again.
        # It gets a whole lease, since it may be that much slower than this one to reconnect.
        claimed = Step.objects.filter(status__in=Step.CLAIMED)
        while not self._stopped.wait(outages.RETRY_SECONDS):
            with outages.tolerated():
                with transaction.atomic():
                    claimed.update(lease_until=lease_end())
                return

    def _sweep(self) -> None:
        if self._attendance:
            self._attendance.renew()
        held = Step.objects.filter(status__in=Step.CLAIMED, claim__in=self._claims)
        self._claims = {claim for claim in held.values_list("claim", flat=True) if claim}
        # A thread that has lost its claim is still busy until its call returns.
        alive = set(self._in_threads.copy().values())
        claims = claim_ready(
            self._only_runs,
            only_engine=self._only_engine,
            slots=self._slots - len(self._claims | alive),
            spare=SPARE_THREADS,
            alive=alive,
        )
        self._claims.update(token for _, token in claims)
        for position, (step_id, token) in enumerate(claims):
            try:
                run_step.apply_async((step_id, str(token)), queue=self.queue)
            except Exception:
                unsent = [token for _, token in claims[position:]]
                queued = Step.objects.filter(claim__in=unsent, status=Step.Status.QUEUED)
                hand_back(queued, message=UNDELIVERED)
                raise
