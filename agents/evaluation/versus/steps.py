"""The steps of a blind comparison: the baseline, the seal, the model's readings and the count."""

from dataclasses import asdict
from itertools import count as counter
from typing import Any

from agents.evaluation import records
from agents.evaluation.versus import baseline, judging, results, sample
from agents.evaluation.versus.excerpts import Excerpt, batches_of, excerpts_of
from agents.evaluation.versus.lines import lines_of
from agents.layout import tokens
from agents.models import Evaluation
from agents.packets.base import Brief
from agents.pipeline.claims import Claim
from agents.pipeline.graph import add_step
from agents.pipeline.kinds import StepKind
from agents.roles.versus import JUDGE
from translation.phrases import phrase
from translation.services.drafts import draft_rows


def write_baseline(claim: Claim) -> None:
    evaluation = records.evaluation_of(claim.step)
    words, reasons = baseline.write(claim, _brief(evaluation), draft_rows(evaluation.draft_id))
    claim.finish({"words": words, "reasons": reasons})


def draw(claim: Claim) -> None:
    evaluation = records.evaluation_of(claim.step)
    lines = lines_of(evaluation)
    pairs = sample.draw(lines, evaluation.size, evaluation.seed)
    judge = evaluation.options["judge"]
    sealed = {
        "criteria": sample.CRITERIA,
        "rules": results.RULES,
        "judges": evaluation.options["judges"],
        "judge": judge and {"asked": judge, "prompt": JUDGE.digest},
        "seed": evaluation.seed,
        "pairs": [asdict(pair) for pair in pairs],
    }
    readings: list[dict[str, Any]] = [
        {
            "evaluation": evaluation.pk,
            "answerers": {JUDGE.name: judge},
            "keys": [key for excerpt in batch for key in excerpt.judged],
            "swapped": swapped,
            "forecast": [_forecast(batch)],
        }
        for batch in (batches_of(excerpts_of(lines, pairs)) if judge else ())
        for swapped in (False, True)
    ]
    with claim.finishing():
        records.seal(evaluation, sealed)
        read = [add_step(evaluation.run, judging.STEP, **inputs) for inputs in readings]
        add_step(evaluation.run, "versus_count", needs=read, evaluation=evaluation.pk)


def judge(claim: Claim) -> None:
    evaluation, inputs = records.evaluation_of(claim.step), claim.step.inputs
    pairs = [pair for pair in sample.sealed_pairs(evaluation) if pair.key in inputs["keys"]]
    judgements, reasons = judging.read(
        claim,
        _brief(evaluation),
        evaluation.seal.data["criteria"],
        excerpts_of(lines_of(evaluation), pairs),
        swapped=inputs["swapped"],
    )
    claim.finish({"judgements": judgements, "reasons": reasons})


def count(claim: Claim) -> None:
    evaluation = records.evaluation_of(claim.step)
    with claim.finishing():
        results.conclude(evaluation)


def _brief(evaluation: Evaluation) -> Brief:
    translation = evaluation.run.translation
    return Brief(translation.work.language, translation.language, evaluation.options["brief"])


def _forecast(batch: list[Excerpt]) -> list[str | int]:
    read = sum(tokens(each.shown(counter(1), swapped=False).render()) for each in batch)
    return [JUDGE.name, read, judging.TOKENS_A_JUDGEMENT * sum(len(e.judged) for e in batch)]


STEPS = {
    baseline.STEP: StepKind(phrase("Writing the baseline"), "evaluation", write_baseline),
    "versus_draw": StepKind(phrase("Sealing the sample"), "evaluation", draw),
    judging.STEP: StepKind(phrase("Judging blind"), "evaluation", judge),
    "versus_count": StepKind(phrase("Counting the judgements"), "evaluation", count),
}
