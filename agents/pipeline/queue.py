"""Finding the steps that can run now."""

import threading
from collections.abc import Collection
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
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


def claim_ready(
    only_runs: Collection[int] | None = None, *, only_engine: str = ""
) -> list[tuple[int, UUID]]:
    """Claim as many ready steps as there are free workers, interactive ones first."""
    now = timezone.now()
    runs: QuerySet[Run]
    if only_runs is None:
        runs = Run.objects.exclude(reserved_until__gt=now)
    else:
        runs = with_sequels(only_runs)
        runs.update(reserved_until=lease_end())
    steps = Step.objects.filter(run__in=runs)

    claimed = steps.filter(status__in=Step.CLAIMED)
    abandoned = claimed.filter(lease_until__lt=now)
    if abandoned.exists():
        abandoned.update(status=Step.Status.READY, claim=None, lease_until=None)

    ready = steps.filter(
        Q(not_before=None) | Q(not_before__lte=now),
        status=Step.Status.READY,
        run__status=Run.Status.ACTIVE,
    )
    if only_engine:
        ready = ready.filter(pk__in=on_engine(ready, only_engine))
    free = max(settings.STET_CONCURRENCY - claimed.count(), 0)
    claims = []
    for step_id in ready.order_by("-interactive", "id").values_list("id", flat=True)[:free]:
        token = uuid4()
        still_ready = Step.objects.filter(pk=step_id, status=Step.Status.READY)
        if still_ready.update(status=Step.Status.QUEUED, claim=token, lease_until=lease_end()):
            claims.append((step_id, token))
    return claims
