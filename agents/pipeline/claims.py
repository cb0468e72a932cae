"""A worker's hold on a step: a token, and a lease that it must keep renewing."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from agents.models import Run, Step
from translation.models import Work
from translation.services.outages import patiently
from translation.signals import announce

LEASE = timedelta(seconds=12)
HEARTBEAT_SECONDS = 3

logger = logging.getLogger(__name__)


class ClaimLost(Exception):
    """The lease ran out and the step was given to another worker."""


class NotWanted(Exception):
    """The run was cancelled or paused while this step was running."""


class NeedsApproval(Exception):
    """The step is done once the producer says so."""


def lease_end() -> datetime:
    return timezone.now() + LEASE


class Claim:
    def __init__(self, step: Step, token: UUID) -> None:
        self.step = step
        self._held = Step.objects.filter(pk=step.pk, claim=token, status=Step.Status.RUNNING)

    @classmethod
    def begin(cls, step_id: int, token: UUID) -> "Claim | None":
        """Take up a queued step. Of two deliveries of one message, only the first gets it."""
        queued = Step.objects.filter(pk=step_id, claim=token, status=Step.Status.QUEUED)
        if not queued.update(status=Step.Status.RUNNING, lease_until=lease_end(), reserved=0):
            return None
        related = ("run__seat", "run__version", "run__translation__work")
        return cls(Step.objects.select_related(*related).get(pk=step_id), token)

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        stopped = threading.Event()

        def beat() -> None:
            while not stopped.wait(HEARTBEAT_SECONDS):
                try:
                    patiently(lambda: self._held.update(lease_until=lease_end()))
                except DatabaseError:
                    logger.exception("Could not renew the lease on step %s", self.step.pk)
            connection.close()

        threading.Thread(target=beat, name=f"heartbeat-{self.step.pk}", daemon=True).start()
        try:
            yield
        finally:
            stopped.set()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that goes ahead only while the claim holds."""
        with transaction.atomic():
            if not self._held.update(lease_until=lease_end()):
                raise ClaimLost
            yield
            announce(self.step.run.translation.work_id, self.step.run.translation_id)

    def pinned(self, name: str, read: Callable[[], Any]) -> Any:
        """Read something that may change only once, so that a rerun makes the same requests."""
        if name not in self.step.inputs:
            with self.writing():
                self.step.inputs[name] = read()
                self._held.update(inputs=self.step.inputs)
        return self.step.inputs[name]

    def check_wanted(self) -> None:
        if not Run.objects.filter(pk=self.step.run_id, status=Run.Status.ACTIVE).exists():
            raise NotWanted

    def note_progress(self) -> None:
        self.step.failures = 0
        self._held.update(failures=0, message="", reserved=0)

    def explain(self, delay: str) -> None:
        """Pages in other processes learn of a delay only this way."""
        self._held.exclude(message=delay).update(message=delay)

    def reserve(self, dollars: float) -> None:
        self._held.update(reserved=dollars)

    def release(self, status: Step.Status, **fields: Any) -> None:
        with self.writing():
            self._held.update(status=status, claim=None, lease_until=None, **fields)

    @contextmanager
    def finishing(self, result: Any = None) -> Iterator[None]:
        """Write a step's effects and mark it done, both or neither."""
        with self.writing():
            # Two steps that ended together would each see the other as undone.
            Work.objects.select_for_update().get(pk=self.step.run.translation.work_id)
            yield
            self.release(Step.Status.DONE, result=result, message="")
            self._unblock()
            undone = Step.objects.exclude(status=Step.Status.DONE)
            if not undone.filter(run_id=self.step.run_id).exists():
                Run.objects.filter(pk=self.step.run_id).update(
                    status=Run.Status.FINISHED, message="", ended_at=timezone.now()
                )

    def _unblock(self) -> None:
        """As one query, this takes PostgreSQL seconds while its statistics are out of date."""
        waiting = self.step.needed_by.filter(status=Step.Status.BLOCKED)
        blocked = set(waiting.values_list("pk", flat=True))
        needs = Step.needs.through.objects.filter(from_step__in=blocked)
        unmet = needs.exclude(to_step__status=Step.Status.DONE).values_list("from_step", flat=True)
        Step.objects.filter(pk__in=blocked - set(unmet)).update(status=Step.Status.READY)

    def finish(self, result: Any) -> None:
        """Finish a step whose only effect is its result."""
        with self.finishing(result):
            pass
