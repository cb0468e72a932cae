from agents.models.ballots import Ballot, Turn
from agents.models.evaluations import Evaluation, Result, Seal
from agents.models.runs import Call, Response, Run, Step, Waste

__all__ = [
    "Ballot",
    "Call",
    "Evaluation",
    "Response",
    "Result",
    "Run",
    "Seal",
    "Step",
    "Turn",
    "Waste",
]
