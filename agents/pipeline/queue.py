"""Finding the steps that can run now."""

import threading
from collections import Counter
from collections.abc import Collection
from uuid import UUID, uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from agents.models import Run, Step
from agents.pipeline.claims import lease_end

work_waiting = threading.Event()
"""Spares this process's sweeper the wait for its next poll. Other processes just poll."""


def wake() -> None:
    transaction.on_commit(work_waiting.set)


def with_sequels(run_ids: Collection[int]) -> QuerySet[Run]:
    return Run.objects.filter(Q(pk__in=run_ids) | Q(follows__in=run_ids))


def on_engine(steps: QuerySet[Step], engine: str) -> list[int]:
    """The steps that call only this engine. A comparison's judge need not be on its run's."""

    def engines(own: str, answerers: dict[str, list[str] | None] | None) -> set[str]:
        return {named[0] for named in (answerers or {}).values() if named} or {own}

    rows = steps.values_list("pk", "run__engine", "inputs__answerers")
    return [pk for pk, own, answerers in rows if engines(own, answerers) == {engine}]


def hand_back(steps: QuerySet[Step]) -> None:
    steps.filter(status__in=Step.CLAIMED).update(
        status=Step.Status.READY, claim=None, lease_until=None
    )


def claim_ready(
    only_runs: Collection[int] | None = None,
    *,
    only_engine: str = "",
    slots: int | None = None,
    spare: int = 0,
) -> list[tuple[int, UUID]]:
    """Claim ready steps, interactive ones first, within the one limit that all processes share.

    The caller can begin `slots` steps of any kind, and `spare` more that are interactive.
    """
    now = timezone.now()
    runs: QuerySet[Run]
    if only_runs is None:
        runs = Run.objects.exclude(reserved_until__gt=now)
    else:
        runs = with_sequels(only_runs)
        runs.update(reserved_until=lease_end())

    abandoned = Step.objects.filter(status__in=Step.CLAIMED, lease_until__lt=now)
    if abandoned.exists():
        hand_back(abandoned)

    ready = Step.objects.filter(
        Q(not_before=None) | Q(not_before__lte=now),
        status=Step.Status.READY,
        run__in=runs.filter(status=Run.Status.ACTIVE),
    )
    if only_engine:
        ready = ready.filter(pk__in=on_engine(ready, only_engine))
    slots = settings.STET_CONCURRENCY if slots is None else slots
    # Most sweeps find nothing, and need not hold up a writer to learn that.
    if not _choose(ready, slots, spare):
        return []
    with transaction.atomic():
        _take_turns()
        claims = [(step_id, uuid4()) for step_id in _choose(ready, slots, spare)]
        return [
            (step_id, token)
            for step_id, token in claims
            if Step.objects.filter(pk=step_id, status=Step.Status.READY).update(
                status=Step.Status.QUEUED, claim=token, lease_until=lease_end()
            )
        ]


def _choose(ready: QuerySet[Step], slots: int, spare: int) -> list[int]:
    limit = settings.STET_CONCURRENCY
    claimed = list(Step.objects.filter(status__in=Step.CLAIMED).values_list("run", "interactive"))
    room = min(limit - len(claimed), slots + spare)
    if room <= 0:
        return []
    # Long runs leave one place free, or a revision would wait for one of their calls to end.
    unhurried = min(max(limit - 1, 1) - sum(not hurried for _, hurried in claimed), slots)

    # The run with the fewest steps under way goes next, so that no run waits out another.
    under_way = Counter(run for run, _ in claimed)
    waiting = []
    for step_id, run, hurried in ready.order_by("-interactive", "id").values_list(
        "id", "run", "interactive"
    ):
        waiting.append((not hurried, under_way[run], step_id))
        under_way[run] += 1
    first = [step_id for patient, _, step_id in sorted(waiting) if not patient]
    rest = [step_id for patient, _, step_id in sorted(waiting) if patient]
    return (first + rest[: max(min(unhurried, slots - len(first)), 0)])[:room]


def _take_turns() -> None:
    """Two sweepers must not both count the same free place. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int.from_bytes(b"stet-run")])
