"""Finding the steps that can run now."""

import threading
from collections import Counter
from collections.abc import Collection
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from agents.models import Presence, Run, Step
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


@transaction.atomic
def hand_back(steps: QuerySet[Step], **fields: str) -> None:
    steps.filter(status__in=Step.CLAIMED).update(
        status=Step.Status.READY, claim=None, lease_until=None, **fields
    )


def claim_ready(
    only_runs: Collection[int] | None = None,
    *,
    only_engine: str = "",
    slots: int | None = None,
    spare: int = 0,
    alive: Collection[UUID] = (),
) -> list[tuple[int, UUID]]:
    """Claim ready steps, interactive ones first, within the one limit that all processes share.

    The caller can begin `slots` steps of any kind, and `spare` more that are interactive.
    It knows the claims in `alive` to be at work, even if a long write has held up their heartbeats.
    """
    now = timezone.now()
    if only_runs is not None:
        with transaction.atomic():
            with_sequels(only_runs).update(reserved_until=lease_end())
    abandoned = Step.objects.filter(status__in=Step.CLAIMED, lease_until__lt=now)
    abandoned = abandoned.exclude(claim__in=alive)
    if abandoned.exists():
        hand_back(abandoned)

    ready = Step.objects.filter(
        Q(not_before=None) | Q(not_before__lte=now),
        status=Step.Status.READY,
        run__status=Run.Status.ACTIVE,
    )
    if only_runs is None:
        # A command's steps keep their turn, or busy workers would take every place that came free.
        ours = ready.exclude(run__reserved_until__gt=now)
    else:
        ready = ours = ready.filter(run__in=with_sequels(only_runs))
    if only_engine:
        ready = ours = ours.filter(pk__in=on_engine(ours, only_engine))
    threads = settings.STET_CONCURRENCY if slots is None else slots
    if threads + spare <= 0 or not ours.exists():
        return []
    in_a_studio = only_runs is None or Presence.fresh().exists()

    def choose() -> list[int]:
        allowed = set(ours.values_list("pk", flat=True))
        chosen: list[int] = []
        for step_id, interactive in _within_limit(ready, keep_a_place=in_a_studio):
            if step_id in allowed and len(chosen) < threads + spare * interactive:
                chosen.append(step_id)
        return chosen

    # Most sweeps find no room, and need not hold up a writer to learn that.
    if not choose():
        return []
    # Transactions take turns, so no two sweepers count the same free place.
    with transaction.atomic():
        claims = [(step_id, uuid4()) for step_id in choose()]
        for step_id, token in claims:
            Step.objects.filter(pk=step_id).update(
                status=Step.Status.QUEUED, claim=token, lease_until=lease_end()
            )
    return claims


def _within_limit(ready: QuerySet[Step], *, keep_a_place: bool) -> list[tuple[int, bool]]:
    """The steps whose turn it is, in order, and whether each is interactive."""
    limit = settings.STET_CONCURRENCY
    claimed = list(Step.objects.filter(status__in=Step.CLAIMED).values_list("run", "interactive"))
    # The run with the fewest steps under way goes next, so that no run waits out another.
    under_way = Counter(run for run, _ in claimed)
    turns: dict[bool, list[tuple[int, int]]] = {True: [], False: []}
    for step_id, run, interactive in ready.values_list("pk", "run", "interactive"):
        turns[interactive].append((under_way[run], step_id))
        under_way[run] += 1
    # Long runs leave one place free, or a revision would wait for one of their calls to end.
    for_long_runs = max(limit - keep_a_place, 1) - sum(not each for _, each in claimed)
    first = [(step_id, True) for _, step_id in sorted(turns[True])]
    rest = [(step_id, False) for _, step_id in sorted(turns[False])[: max(for_long_runs, 0)]]
    return (first + rest)[: max(limit - len(claimed), 0)]
