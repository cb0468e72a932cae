"""The kinds of step. Each is one function and one line here."""

from agents.evaluation.backtest import steps as backtest
from agents.evaluation.leak import steps as leak
from agents.evaluation.versus import steps as versus
from agents.pipeline.kinds import StepKind as StepKind
from agents.pipeline.steps import (
    advice,
    analysis,
    answering,
    arbitrate,
    assemble,
    audit,
    culture,
    desk,
    glossary,
    investors,
    names,
    pilot,
    plan,
    polish,
    propose,
    review,
    revise,
    screening,
    translate,
    trial,
)
from translation.phrases import phrase

STEPS = {
    "extract": StepKind(phrase("Finding what recurs"), "names", glossary.extract),
    "glossary": StepKind(phrase("Editing the glossary"), "names", glossary.merge),
    "names": StepKind(phrase("Proposing names and terms"), "names", names.run),
    "structure": StepKind(phrase("Reading the structure"), "contracts", analysis.read),
    "detail": StepKind(phrase("Reading the beats"), "contracts", analysis.read),
    "address": StepKind(phrase("Reading who addresses whom"), "contracts", analysis.read),
    "direct": StepKind(phrase("Writing the contracts"), "contracts", analysis.direct),
    "propose": StepKind(phrase("Proposing forms of address"), "contracts", propose.run),
    "pilot": StepKind(phrase("Translating the pilot"), "pilot", pilot.run),
    "approval": StepKind(phrase("Waiting for the producer"), "pilot", pilot.wait),
    "translate": StepKind(phrase("Translating"), "relay", translate.run),
    "polish": StepKind(phrase("Polishing"), "polish", polish.run),
    "revise": StepKind(phrase("Revising"), "revision", revise.run),
    "assemble": StepKind(phrase("Assembling, and running the gates"), "gates", assemble.run),
    "review": StepKind(phrase("Cold review"), "cold_review", review.run),
    "acting": StepKind(phrase("Reading for actors"), "acting", advice.acting),
    "adviser": StepKind(phrase("Asking the adviser"), "adviser", advice.adviser),
    "format": StepKind(phrase("Checking the format"), "format", advice.formatting),
    "blind": StepKind(phrase("Auditing blind"), "audit", audit.blind),
    "audit": StepKind(phrase("Auditing against the source"), "audit", audit.audit),
    "culture": StepKind(phrase("Finding what may not travel"), "screening", culture.run),
    "seat": StepKind(phrase("Seating the simulated audience"), "screening", screening.seat),
    "audience": StepKind(phrase("Simulated screening"), "screening", screening.audience),
    "grade": StepKind(phrase("Grading the answers"), "screening", screening.grade),
    "baseline": StepKind(phrase("Comparing reactions"), "screening", screening.baseline),
    "source_audience": StepKind(
        phrase("Simulating readers of the source"), "screening", screening.source_audience
    ),
    "screening": StepKind(
        phrase("Concluding the simulated screening"), "screening", screening.conclude
    ),
    "investor": StepKind(phrase("Asking the simulated investors"), "investors", investors.run),
    "arbitrate": StepKind(phrase("Arbitrating"), "arbitration", arbitrate.run),
    "trial": StepKind(phrase("Correcting the worst scene"), "correction", trial.run),
    "explain": StepKind(phrase("Explaining the locks"), "errand", desk.explain),
    "compile": StepKind(phrase("Turning the sentence into rules"), "errand", desk.compile_rules),
    "plan": StepKind(phrase("Choosing the stages"), "errand", plan.run),
    "alternatives": StepKind(phrase("Writing alternatives"), "errand", answering.alternatives),
    "literal": StepKind(phrase("Translating a line back"), "errand", answering.literal),
    "interpreter": StepKind(phrase("Translating a note"), "errand", answering.interpreter),
    **backtest.STEPS,
    **leak.STEPS,
    **versus.STEPS,
}
