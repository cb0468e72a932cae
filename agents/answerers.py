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


def other_engines(run: Run) -> list[str]:
    """Where a run sends calls besides its own engine."""
    inputs = run.steps.filter(inputs__has_key="answerers").values_list("inputs", flat=True)
    named = (each for given in inputs for each in given["answerers"].values() if each)
    return sorted({Answerer(*each).engine for each in named} - {run.engine})
