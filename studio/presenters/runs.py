"""A run's plan, and its pilot, as they are shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agents.models import Result, Run, Step
from agents.pipeline.approval import latest_pilot
from agents.pipeline.relay import with_results
from agents.pipeline.steps import STEPS
from agents.stages import TITLES
from translation.models import Lock
from translation.services.contracts import story_of
from translation.services.drafts import draft_rows
from translation.services.standards import Standards, lock_revision

_PHASES = (
    ("names", "contracts"),
    ("pilot",),
    ("relay", "polish", "revision"),
    ("gates",),
    ("cold_review", "acting", "adviser", "format", "audit", "screening", "investors", "leak"),
    ("arbitration",),
    ("correction",),
    ("evaluation",),
)
_NEEDING_A_PERSON = (Step.Status.PARKED, Step.Status.AWAITING, Step.Status.STUCK)


@dataclass(frozen=True)
class Node:
    title: str
    done: int
    total: int
    state: str


def plan_of(run: Run, steps: Sequence[Step]) -> list[list[Node]]:
    """The phases in order, each with the stages that run side by side in it."""
    statuses: dict[str, list[str]] = {}
    for step in steps:
        statuses.setdefault(STEPS[step.kind].stage, []).append(step.status)
    phases = ([_node(run, n, statuses[n]) for n in phase if n in statuses] for phase in _PHASES)
    return [phase for phase in phases if phase]


def _node(run: Run, stage: str, statuses: list[str]) -> Node:
    done = statuses.count(Step.Status.DONE)
    state = "done" if done == len(statuses) else "to come"
    if state == "done" and _examined_nothing(run, stage):
        state = "not run"
    if run.status == Run.Status.ACTIVE:
        if any(status in _NEEDING_A_PERSON for status in statuses):
            state = "waiting"
        elif any(status in (Step.Status.READY, *Step.CLAIMED) for status in statuses):
            state = "working"
    watched = stage == "relay" and "continuity" in run.seat.stages
    return Node(TITLES[stage] + " and continuity" * watched, done, len(statuses), state)


def _examined_nothing(run: Run, stage: str) -> bool:
    """Such a stage never shows as green. An adviser has no work unless the brief names one."""
    if stage == "leak":
        return run.evaluations.filter(results__verdict=Result.Verdict.NOT_RUN).exists()
    return stage == "adviser" and not run.steps.filter(kind=stage).exclude(result={})


def pilot_of(run: Run) -> dict[str, Any] | None:
    step = latest_pilot(run)
    if not step or not step.result or step.status != Step.Status.DONE:
        return None
    spelling = Standards.load(step.inputs["standards"]).spelling
    section = draft_rows(run.written.draft_id, step.section)
    scene = (spelling.respell(row) for row in section if row.key in step.inputs["keys"])
    return {
        "rows": with_results(scene, [step]),
        "gates": step.result["gates"],
        "pending_locks": run.translation.locks.filter(status=Lock.Status.PENDING).count(),
        "queries": run.translation.queries.filter(answer="").count(),
        "revision": lock_revision(run.translation),
        "stale": bool(story_of(run.written.draft).outdated(step.result["bases"])),
    }
