"""Work on the source is done once, by one run, for every language that waits for it."""

from agents.models import Run, Step


def borrowed(run: Run) -> list[Step]:
    """The undone steps of other runs that this one waits for, directly or not."""
    foreign = Step.objects.exclude(run=run).exclude(status=Step.Status.DONE).distinct()
    foreign = foreign.select_related("run").defer("result")
    found: dict[int, Step] = {}
    frontier = list(foreign.filter(needed_by__run=run))
    while frontier:
        found |= {step.pk: step for step in frontier}
        frontier = list(foreign.filter(needed_by__in=frontier).exclude(pk__in=found))
    return [found[pk] for pk in sorted(found)]


def rehome(work_id: int) -> None:
    """When a run stops, one that is still going takes over the steps that it waits for."""
    for run in Run.objects.filter(translation__work=work_id, status=Run.Status.ACTIVE):
        idle = [step.pk for step in borrowed(run) if step.run.status != Run.Status.ACTIVE]
        Step.objects.filter(pk__in=idle).update(run=run)
