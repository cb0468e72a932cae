"""Where a run stands, for a page or a progress bar."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from agents.budget import cost_of_runs
from agents.models import Response, Run, Step
from agents.pipeline.sharing import borrowed
from agents.pipeline.steps import STEPS
from translation.models import Translation
from translation.phrases import phrase
from translation.services import outages

_IN_HAND = (Step.Status.READY, *Step.CLAIMED)


@dataclass(frozen=True)
class Progress:
    run: Run
    done: int
    total: int
    stage: str
    working: bool
    """Whether anything will happen without a person."""
    requests: int
    """How many pasted replies are awaited."""
    stuck: bool
    awaiting: bool
    """Whether the producer's approval of the pilot is awaited."""
    steps: list[Step]
    message: str
    seconds: int
    calls: int
    cost: Decimal | None
    """None if a call went to a model with no known price."""

    @property
    def under_way(self) -> bool:
        return self.run.status in Run.UNDER_WAY


def runs_to_list(translation: Translation) -> list[Progress]:
    """The runs under way. A question shows where it was asked, unless it waits for a person."""
    answering = Step.objects.filter(
        run=OuterRef("pk"), kind__in=Step.QUESTIONS, status__in=_IN_HAND
    )
    under_way = translation.runs.filter(status__in=Run.UNDER_WAY)
    listed = under_way.exclude(Exists(answering), status=Run.Status.ACTIVE)
    return [progress_of(pk) for pk in listed.values_list("pk", flat=True)]


def progress_of(run_id: int) -> Progress:
    # The run is read last: it finishes together with its last step, and so is never seen as
    # active with nothing left to do.
    # Work on the source may belong to another language's run, and is shown as this one's.
    shared = borrowed(Run.objects.get(pk=run_id))
    steps = [*shared, *Step.objects.filter(run_id=run_id).defer("inputs", "result")]
    run = Run.objects.select_related("version", "translation__work").get(pk=run_id)
    active = run.status == Run.Status.ACTIVE
    undone = [step for step in steps if step.status != Step.Status.DONE]
    spent = Response.objects.filter(call__step__run=run).aggregate(
        calls=Count("id"),
        unpriced=Count("id", filter=Q(cost=None) & ~Q(text="")),
    )
    outage = outages.current() if active else None
    messages = (run.message, outage.cause if outage else "", *(step.message for step in undone))
    return Progress(
        run=run,
        done=len(steps) - len(undone),
        total=len(steps),
        stage=_stage(undone[0], steps) if undone else phrase("Finished"),
        working=any(step.status in (_IN_HAND if active else Step.CLAIMED) for step in undone),
        requests=sum(active and step.status == Step.Status.PARKED for step in undone),
        stuck=any(active and step.status == Step.Status.STUCK for step in undone),
        awaiting=any(active and step.status == Step.Status.AWAITING for step in undone),
        steps=steps,
        message=next(filter(None, messages), ""),
        seconds=int(((run.ended_at or timezone.now()) - run.created_at).total_seconds()),
        calls=spent["calls"],
        cost=None if spent["unpriced"] else cost_of_runs([run_id]),
    )


def _stage(step: Step, steps: list[Step]) -> str:
    sections = max(other.section for other in steps)
    doing = STEPS[step.kind].doing
    if not step.section:
        return doing
    return phrase(
        "{doing_}, section {number} of {count}", doing_=doing, number=step.section, count=sections
    )
