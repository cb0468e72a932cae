from agents.models.evaluations import Evaluation, Result, Seal
from agents.models.runs import Call, Response, Run, Step, Waste

__all__ = ["Call", "Evaluation", "Response", "Result", "Run", "Seal", "Step", "Waste"]
