"""The kinds of step. Each is one file and one line here."""

from collections.abc import Callable
from typing import NamedTuple

from agents.pipeline.claims import Claim
from agents.pipeline.steps import assemble, names, review, revise, translate


class StepKind(NamedTuple):
    stage: str
    run: Callable[[Claim], None]


STEPS = {
    "names": StepKind("Proposing names and terms", names.run),
    "translate": StepKind("Translating", translate.run),
    "revise": StepKind("Revising", revise.run),
    "assemble": StepKind("Assembling", assemble.run),
    "review": StepKind("Cold review", review.run),
}
