"""What a person can do to a run: cancel it, resume it, or settle a step that is stuck."""

from django.db import transaction
from django.utils import timezone

from agents.models import Run, Step
from agents.pipeline.plans import hold, why_busy, why_translating
from agents.pipeline.queue import wake
from agents.pipeline.steps.glossary import SHARED_STEPS
from translation.errors import Conflict
from translation.signals import announce


@transaction.atomic
def cancel(run: Run) -> None:
    """Start no more calls. Those in flight are paid for, so they finish and are kept."""
    under_way = Run.objects.filter(pk=run.pk, status__in=Run.UNDER_WAY)
    if not under_way.update(status=Run.Status.CANCELLED, message="", ended_at=timezone.now()):
        raise Conflict("This run has already ended.")
    _rehome_shared_steps(run)
    announce(run.translation.work_id)


@transaction.atomic
def resume(run: Run) -> None:
    """Go on from where the run stopped. A stuck step gets another round, under today's locks."""
    translation = hold(run.translation_id)
    run.refresh_from_db()
    version = run.version
    if run.status == Run.Status.FINISHED:
        raise Conflict("This run has already finished.")
    if run.status == Run.Status.CANCELLED and version and not version.frozen_at:
        rival = why_busy(version.parent) if version.parent else why_translating(translation)
        if rival:
            raise Conflict(rival)
    Run.objects.filter(pk=run.pk).update(status=Run.Status.ACTIVE, message="", ended_at=None)
    _rehome_shared_steps(run)
    run.steps.filter(status=Step.Status.READY).update(not_before=None)
    for step in run.steps.filter(status=Step.Status.STUCK):
        step.inputs.setdefault("retried", []).append((step.result or {})["request"])
        step.inputs.pop("standards", None)
        step.status, step.message, step.result = Step.Status.READY, "", None
        step.save(update_fields=["inputs", "status", "message", "result"])
    announce(translation.work_id)
    wake()


def _rehome_shared_steps(run: Run) -> None:
    """A glossary that another language waits for goes on, although its own run is cancelled."""
    orphans = Step.objects.filter(
        kind="glossary",
        run__status=Run.Status.CANCELLED,
        run__translation__work=run.translation.work,
    )
    for glossary in orphans.exclude(status=Step.Status.DONE):
        if heir := glossary.needed_by.filter(run__status__in=Run.UNDER_WAY).first():
            glossary.run.steps.filter(kind__in=SHARED_STEPS).update(run=heir.run)


@transaction.atomic
def go_on_with_gaps(run: Run) -> None:
    """Keep what is sound in a stuck step's last reply, and leave the rest for a person."""
    stuck = run.steps.filter(status=Step.Status.STUCK)
    if not stuck.update(status=Step.Status.READY, lenient=True, message="", result=None):
        raise Conflict("No step of this run is stuck.")
    announce(run.translation.work_id)
    wake()
