from agents.models.ballots import Ballot, Turn
from agents.models.evaluations import Evaluation, Result, Seal
from agents.models.runs import Call, Response, Run, Step, Waste
from agents.models.workers import Presence

__all__ = [
    "Ballot",
    "Call",
    "Evaluation",
    "Presence",
    "Response",
    "Result",
    "Run",
    "Seal",
    "Step",
    "Turn",
    "Waste",
]
