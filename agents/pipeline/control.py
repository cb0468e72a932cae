"""What a person can do to a run: cancel it, resume it, or settle a step that is stuck."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from agents.models import MOST_RETURNS, Run, Step
from agents.pipeline.plans import hold, why_busy, why_translating
from agents.pipeline.queue import wake
from translation.errors import Conflict
from translation.signals import announce


@transaction.atomic
def cancel(run: Run) -> None:
    """Start no more calls. Those in flight are paid for, so they finish and are kept."""
    under_way = Run.objects.filter(pk=run.pk, status__in=Run.UNDER_WAY)
    if not under_way.update(status=Run.Status.CANCELLED, message="", ended_at=timezone.now()):
        raise Conflict("This run has already ended.")
    announce(run.version.translation.work_id)


@transaction.atomic
def resume(run: Run) -> None:
    """Go on from where the run stopped. A stuck step gets another round of returns."""
    translation = hold(run.version.translation_id)
    run.refresh_from_db()
    version = run.version
    if run.status == Run.Status.FINISHED:
        raise Conflict("This run has already finished.")
    was_cancelled_unwritten = run.status == Run.Status.CANCELLED and not version.frozen_at
    if was_cancelled_unwritten:
        rival = why_busy(version.parent) if version.parent else why_translating(translation)
        if rival:
            raise Conflict(rival)
    Run.objects.filter(pk=run.pk).update(status=Run.Status.ACTIVE, message="", ended_at=None)
    run.steps.filter(status=Step.Status.READY).update(not_before=None)
    run.steps.filter(status=Step.Status.STUCK).update(
        status=Step.Status.READY, returns=F("returns") + MOST_RETURNS + 1, message=""
    )
    announce(translation.work_id)
    wake()


@transaction.atomic
def go_on_with_gaps(run: Run) -> None:
    """Keep what is sound in a stuck step's last reply, and leave the rest for a person."""
    stuck = run.steps.filter(status=Step.Status.STUCK)
    if not stuck.update(status=Step.Status.READY, lenient=True, message=""):
        raise Conflict("No step of this run is stuck.")
    announce(run.version.translation.work_id)
    wake()
