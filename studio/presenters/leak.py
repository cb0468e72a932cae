from typing import Any

from agents.models import Evaluation
from studio.permissions import Visit


def shown(evaluation: Evaluation, request: Visit) -> dict[str, Any]:
    """The context of the kind's template."""
    raise NotImplementedError


def summary(evaluation: Evaluation) -> list[str]:
    """The result in a few phrases, for the terminal. The list of evaluations shows the first."""
    raise NotImplementedError
