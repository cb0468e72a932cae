"""Place the changes, have them written, seal them, audit each copy, and score."""

from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from agents.calls import ask
from agents.evaluation.backtest import forecasts
from agents.evaluation.backtest.defects import Plant
from agents.evaluation.backtest.placing import auditable, lines_of, place, planted
from agents.evaluation.backtest.scoring import CRITERIA, Flag, outcomes, score
from agents.evaluation.backtest.subject import usable
from agents.evaluation.identity import AUDITING, identity_of, prompts_of
from agents.evaluation.records import conclude, evaluation_of, seal, steps_of
from agents.models import Evaluation
from agents.packets.backtest import PlanterPacket, Task
from agents.pipeline.auditing import both_texts, compare, read_blind
from agents.pipeline.claims import Claim
from agents.pipeline.graph import fan_out
from agents.pipeline.judged import pinned_brief
from agents.pipeline.kinds import StepKind
from agents.pipeline.narrowing import by_scenes
from agents.roles.auditor_blind import Reading
from agents.roles.backtest import PLANTER, written
from review.points import Point
from translation.phrases import phrase
from translation.screenplay.contracts import SceneContract, Story
from translation.screenplay.scenes import Scene, scene_by_block
from translation.services.contracts import last_contract, story_of
from translation.services.versions import version_rows

TASKS_AT_ONCE = 90
PROMPT_CHANGED = phrase("The auditor’s prompt changed while the test was running.")


def _story(evaluation: Evaluation, as_of: int) -> Story:
    assert evaluation.version is not None
    return usable(story_of(evaluation.draft, version_rows(evaluation.version), as_of=as_of))


def _plants(stored: list[dict[str, Any]]) -> list[Plant]:
    return [Plant(**each) for each in stored]


def _results(evaluation: Evaluation, kind: str) -> list[Any]:
    return [step.result for step in steps_of(evaluation) if step.kind == kind]


def choose(claim: Claim) -> None:
    evaluation, language = evaluation_of(claim.step), claim.step.run.translation.language
    as_of = last_contract(evaluation.draft)
    story = _story(evaluation, as_of)
    plants = place(story, language, evaluation.size, evaluation.seed)
    scene_of = scene_by_block(story.scenes)
    unwritten = sorted((plant for plant in plants if not plant.text), key=lambda plant: plant.key)
    requests = []
    for section in sorted({scene_of[plant.key].section for plant in unwritten}):
        ours = [plant for plant in unwritten if scene_of[plant.key].section == section]
        for start in range(0, len(ours), TASKS_AT_ONCE):
            tasks = ours[start : start + TASKS_AT_ONCE]
            requests.append(
                {
                    "section": section,
                    "evaluation": evaluation.pk,
                    "as_of": as_of,
                    "plants": [asdict(plant) for plant in tasks],
                    "forecast": [forecasts.planting(story.in_section(section), len(tasks))],
                }
            )
    with claim.finishing({"as_of": as_of, "plants": [asdict(p) for p in plants if p.text]}):
        fan_out(claim.step, "backtest_plant", requests)


def plant(claim: Claim) -> None:
    story = _story(evaluation_of(claim.step), claim.step.inputs["as_of"])
    wanted, brief = _plants(claim.step.inputs["plants"]), pinned_brief(claim)
    done: list[Plant] = []

    def attempt(scenes: list[Scene]) -> None:
        keys = {key for scene in scenes for key in scene.keys}
        ours = dict(enumerate((each for each in wanted if each.key in keys), 1))
        packet = PlanterPacket(
            brief,
            *both_texts(scenes),
            {scene.key: story.contracts[scene.key] for scene in scenes},
            {number: Task(each.key, each.kind) for number, each in ours.items()},
        )
        texts = written(packet, ask(claim, PLANTER, packet, insist=False))
        done.extend(replace(ours[number], text=text) for number, text in texts.items())

    by_scenes([s for s in story.scenes if any(each.key in s.keys for each in wanted)], attempt)
    claim.finish({"plants": [asdict(each) for each in done]})


def fix(claim: Claim) -> None:
    evaluation = evaluation_of(claim.step)
    (chosen,) = _results(evaluation, "backtest_place")
    results = [chosen, *_results(evaluation, "backtest_plant")]
    story = _story(evaluation, chosen["as_of"])
    scene_of = scene_by_block(story.scenes)

    def part(plant: Plant) -> tuple[int, int]:
        return plant.copy, scene_of[plant.key].section

    plants = [plant for result in results for plant in _plants(result["plants"])]
    plants.sort(key=lambda plant: (part(plant), plant.key))
    audits = [
        {
            "section": section,
            "copy": copy,
            "evaluation": evaluation.pk,
            "forecast": forecasts.auditing(story.in_section(section)),
        }
        for (copy, section), _ in groupby(plants, part)
        if any(plant.is_defect for plant in plants)
    ]
    sample = {"as_of": chosen["as_of"], "plants": [asdict(plant) for plant in plants]}
    with claim.finishing({}):
        seal(evaluation, {"criteria": CRITERIA, "prompts": prompts_of(AUDITING), **sample})
        fan_out(claim.step, "backtest_audit", audits)


def audit(claim: Claim) -> None:
    """The very calls of a real audit, on a copy, with nothing stored but the step's result."""
    evaluation, copy = evaluation_of(claim.step), claim.step.inputs["copy"]
    sealed = evaluation.seal.data
    plants = [plant for plant in _plants(sealed["plants"]) if plant.copy == copy]
    # Not the seal's own mark: an import gives contracts new ids, and leaves the seal as it was.
    (chosen,) = _results(evaluation, "backtest_place")
    story = planted(_story(evaluation, chosen["as_of"]), plants)
    scenes = [scene for scene in auditable(story) if scene.section == claim.step.section]
    readings, _ = read_blind(claim, story, scenes)
    audits, _ = compare(claim, pinned_brief(claim), story, readings)
    flags = [
        _flag(point, story.contracts[key], readings[key])
        for key, found in audits.items()
        for point in found["points"]
    ]
    audited = list(lines_of(scene for scene in scenes if scene.key in audits))
    claim.finish(
        {"copy": copy, "audited": audited, "flags": flags, "prompts": prompts_of(AUDITING)}
    )


def _flag(point: Point, contract: SceneContract, reading: Reading) -> Flag:
    meant, read = (
        next((beat.emotion for beat in each.beats if beat.start == point.keys[0]), 0)
        for each in (contract, reading.contract)
    )
    return Flag(
        point.category, point.keys, point.message, point.category == "emotion", read < meant
    )


def finish(claim: Claim) -> None:
    evaluation = evaluation_of(claim.step)
    sealed, audits = evaluation.seal.data, _results(evaluation, "backtest_audit")
    plants, lines = _plants(sealed["plants"]), []
    for copy in sorted({plant.copy for plant in plants}):
        ours = [each for each in audits if each["copy"] == copy]
        lines += outcomes(
            copy,
            [plant for plant in plants if plant.copy == copy],
            {key for each in ours for key in each["audited"]},
            [Flag(*flag) for each in ours for flag in each["flags"]],
        )
    tested = identity_of(steps_of(evaluation), AUDITING)
    prompts = {sealed["prompts"], tested.prompts, *(each["prompts"] for each in audits)}
    verdict, reason, figures = score(lines, PROMPT_CHANGED if len(prompts) > 1 else "")
    with claim.finishing({}):
        conclude(
            evaluation, verdict, figures, size=figures["planted"], tested=tested, reason=reason
        )


STEPS = {
    "backtest_place": StepKind(phrase("Choosing where defects go"), "evaluation", choose),
    "backtest_plant": StepKind(phrase("Writing defects and paraphrases"), "evaluation", plant),
    "backtest_seal": StepKind(phrase("Sealing the planted places"), "evaluation", fix),
    "backtest_audit": StepKind(phrase("Auditing a planted copy"), "evaluation", audit),
    "backtest_score": StepKind(phrase("Scoring the auditor"), "evaluation", finish),
}
