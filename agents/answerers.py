"""Which engine and model a step's call goes to."""

from typing import NamedTuple

from agents.models import Run, Step


class Answerer(NamedTuple):
    engine: str
    model: str = ""
    """As requested: empty asks for the engine's default."""
    effort: str = ""

    @classmethod
    def of(cls, run: Run) -> "Answerer":
        return cls(run.engine, run.seat.model, run.seat.effort)


def answerer_of(step: Step, role: str) -> Answerer:
    """The run's own, unless the step's `answerers` input names another for this role."""
    named = step.inputs.get("answerers", {}).get(role)
    return Answerer(*named) if named else Answerer.of(step.run)
