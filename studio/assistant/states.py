"""Whose turn it is in each of the manual engine's runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from agents.engines.manual import ManualEngine
from agents.models import Run, Step
from agents.pipeline.progress import Progress, progress_of
from agents.pipeline.queue import on_engine, with_sequels

ENGINE = ManualEngine.name
ENDED_RUNS_SHOWN = 5


class State(StrEnum):
    """In the order in which they concern the assistant."""

    WAITING_FOR_REPLIES = "waiting_for_replies"
    WORKING = "working"
    WAITING_FOR_PRODUCER = "waiting_for_producer"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class RunState:
    progress: Progress
    state: State
    advice: str = ""

    def as_data(self) -> dict[str, Any]:
        run = self.progress.run
        return {
            "id": run.pk,
            "work": run.translation.work.title,
            "language": run.translation.language_code,
            "for": str(run),
            "version_id": run.version_id,
            "state": self.state,
            "stage": self.progress.stage,
            "steps_done": self.progress.done,
            "steps": self.progress.total,
            "advice": self.advice,
        }


def run_states(run_id: int | None) -> list[RunState]:
    """One run and its correction, or else every run under way and the last few that ended."""
    while True:
        run_ids = _run_ids(run_id)
        states = [_state_of(progress_of(pk)) for pk in run_ids]
        # A run that finished just now may have begun a correction, and then all is not finished.
        if _run_ids(run_id) == run_ids:
            return states


def overall(runs: Sequence[RunState]) -> State:
    going = {run.state for run in runs} - {State.CANCELLED}
    return next((state for state in State if state in going), State.FINISHED)


def is_ours(run: Run) -> bool:
    return run.engine == ENGINE or bool(on_engine(run.steps.all(), ENGINE))


def _run_ids(run_id: int | None) -> list[int]:
    if run_id is not None:
        return list(with_sequels([run_id]).values_list("pk", flat=True))
    runs = Run.objects.filter(engine=ENGINE).values_list("pk", flat=True)
    ended = runs.exclude(status__in=Run.UNDER_WAY).order_by("-ended_at")[:ENDED_RUNS_SHOWN]
    under_way = filter(is_ours, Run.objects.filter(status__in=Run.UNDER_WAY))
    return sorted({*(run.pk for run in under_way), *ended})


def _state_of(progress: Progress) -> RunState:
    run = progress.run
    resume = f"stet resume --run {run.pk}"
    if run.status == Run.Status.FINISHED:
        return RunState(progress, State.FINISHED, _still_owed(run))
    if run.status == Run.Status.CANCELLED:
        return RunState(progress, State.CANCELLED, f"`{resume}` goes on from here.")
    if progress.requests:
        return RunState(progress, State.WAITING_FOR_REPLIES)
    if progress.working and _is_in_our_hands(progress):
        return RunState(progress, State.WORKING)

    if run.status == Run.Status.PROPOSED:
        advice = f"Its plan or estimate must be accepted in the studio, or with `{resume} --yes`."
    elif run.status == Run.Status.PAUSED:
        advice = f"It is paused. {progress.message} `{resume}` goes on from here."
    elif progress.awaiting:
        advice = (
            "The pilot, locks and brief wait for the producer's approval in the studio "
            f"(`stet serve`). Or they can go on unapproved, with `{resume} --yes`."
        )
    elif progress.stuck:
        advice = f"{progress.message} Edit, waive or retry it in the studio (`stet serve`)."
    else:
        advice = "It waits for work on another engine, which `stet serve` or `stet resume` does."
    return RunState(progress, State.WAITING_FOR_PRODUCER, advice)


def _is_in_our_hands(progress: Progress) -> bool:
    """A ready step on another engine stays ready, unless a person starts what may pay for it."""
    ready = [step.pk for step in progress.steps if step.status == Step.Status.READY]
    claimed = any(step.status in Step.CLAIMED for step in progress.steps)
    return claimed or bool(on_engine(Step.objects.filter(pk__in=ready), ENGINE))


def _still_owed(run: Run) -> str:
    advice = []
    if run.version and run.version.gaps:
        advice.append(f"Blocks left for a person to translate: {run.version.gaps}.")
    if run.version and run.out_dir:
        advice.append(f"`stet resume` writes its files to {run.out_dir}.")
    if not run.version and (evaluation := run.evaluations.first()):
        advice.append(f"`stet evaluate show {evaluation.pk}` gives the result.")
    return " ".join(advice)
