"""What a kind of step is."""

from collections.abc import Callable
from typing import NamedTuple

from agents.pipeline.claims import Claim


class StepKind(NamedTuple):
    doing: str
    stage: str
    """Where it is drawn in the plan and counted in the report."""
    run: Callable[[Claim], None]
