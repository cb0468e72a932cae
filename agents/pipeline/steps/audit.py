"""The audit of one section, as two steps: the blind reading is stored before the source is seen."""

from agents.evaluation.identity import AUDITING, identity_of
from agents.pipeline.auditing import compare, read_blind
from agents.pipeline.claims import Claim
from agents.pipeline.judged import pinned_brief, pinned_story
from agents.roles.auditor_blind import Reading
from review.services.audits import awaiting_audit, publish_audits, store_audit


def blind(claim: Claim) -> None:
    story, translation = pinned_story(claim), claim.step.run.translation
    scenes = story.in_section(claim.step.section)
    wanted = claim.pinned(
        "scenes", lambda: [scene.key for scene in awaiting_audit(translation, story, scenes)]
    )
    readings, unjudged = read_blind(claim, story, [s for s in scenes if s.key in wanted])
    stored = {key: reading.model_dump() for key, reading in readings.items()}
    claim.finish({"readings": stored, "unjudged": unjudged})


def audit(claim: Claim) -> None:
    version, first = claim.step.run.written, claim.step.needs.get()
    claim.pinned("as_of", lambda: first.inputs["as_of"])
    story = pinned_story(claim)
    stored = (first.result or {})["readings"]
    readings = {int(key): Reading.model_validate(reading) for key, reading in stored.items()}
    audits, unjudged = compare(claim, pinned_brief(claim), story, readings)
    scenes = story.in_section(claim.step.section)
    auditor = identity_of([first, claim.step], AUDITING)._asdict()
    with claim.finishing({"unjudged": unjudged}):
        for scene in scenes:
            if scene.key in audits:
                store_audit(version.translation, story, scene, **audits[scene.key], **auditor)
        publish_audits(version, scenes)
