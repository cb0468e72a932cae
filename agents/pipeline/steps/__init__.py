"""The kinds of step. Each is one function and one line here."""

from collections.abc import Callable
from typing import NamedTuple

from agents.pipeline.claims import Claim
from agents.pipeline.steps import assemble, desk, glossary, names, review, revise, translate


class StepKind(NamedTuple):
    stage: str
    run: Callable[[Claim], None]


STEPS = {
    "extract": StepKind("Finding what recurs", glossary.extract),
    "glossary": StepKind("Editing the glossary", glossary.merge),
    "names": StepKind("Proposing names and terms", names.run),
    "translate": StepKind("Translating", translate.run),
    "revise": StepKind("Revising", revise.run),
    "assemble": StepKind("Assembling, and running the gates", assemble.run),
    "review": StepKind("Cold review", review.run),
    "explain": StepKind("Explaining the locks", desk.explain),
    "compile": StepKind("Turning the sentence into rules", desk.compile_rules),
}
