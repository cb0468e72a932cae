"""Correct the worst scene first. Only if it improves does the correction round go on."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from agents.calls import Stuck
from agents.evaluation.identity import AUDITING, identity_of
from agents.evaluation.standing import auditor_of, failed_audits
from agents.packets.writing import SentNote
from agents.pipeline.auditing import compare, read_blind
from agents.pipeline.claims import Claim
from agents.pipeline.plans import start_correction
from agents.pipeline.relay import Leg
from agents.pipeline.sending import sendable, sent_note, untouchable
from agents.pipeline.steps.revise import revise
from review.models import Ruling
from review.points import Point, weight
from review.services.amendments import pending_lock_change
from review.services.audits import audits_of, store_audit
from review.services.objections import Standing, frozen, standing
from review.services.threads import Thread, open_threads
from translation.models import Version
from translation.phrases import phrase
from translation.screenplay.contracts import Story
from translation.screenplay.rows import folded
from translation.screenplay.scenes import Scene, scenes_of
from translation.services.versions import version_rows

NOT_HEEDED = phrase("The auditor failed its backtest, so its findings started no correction.")


def run(claim: Claim) -> None:
    version = claim.step.run.written
    rows = version_rows(version)
    scenes = scenes_of(rows)
    case = claim.pinned("case", lambda: _worst(version, scenes))
    if not case:
        _carry_locks_through(claim, version)
        return
    leg = Leg.begin(claim, rows=rows, keys=set(case["keys"]))
    was = {key: folded(leg.rows[key]).target for key in case["keys"]}
    try:
        answers = revise(claim, leg, [SentNote(**note) for note in case["notes"]], case["frozen"])
    except Stuck:
        stopped = phrase("Stopped: no revision of {scene_} passed the gates.", scene_=case["name"])
        claim.finish({"remark": stopped})
        return
    changed = {key for key, target in was.items() if folded(leg.rows[key]).target != target}
    story = Story(scenes_of(leg.rows.values()), leg.story.contracts, leg.story.language)
    scene = next(scene for scene in story.scenes if scene.key == case["keys"][0])
    readings = read_blind(claim, story, [scene])[0] if changed else {}
    audit = compare(claim, leg.brief, story, readings)[0].get(scene.key)
    if audit is None:
        unaudited = phrase(
            "Stopped: the revision of {scene_} could not be audited.", scene_=case["name"]
        )
        unchanged = phrase(
            "Stopped: the revision of {scene_} changed nothing.", scene_=case["name"]
        )
        claim.finish({"remark": unaudited if changed else unchanged})
        return

    auditor = identity_of([claim.step], AUDITING)
    if auditor_of(version.translation, auditor).has_failed:
        # Its word on the revision is worth no more than its findings.
        after = _weight_left(case.get("sent", case["unauditable"]), changed)
    else:
        after = _weight_after(case, audit["points"], changed)
    before = case["weight"]
    scores = phrase(
        "Its findings weighed {before} before and {after} after.", before=before, after=after
    )
    if after >= before:
        stopped = phrase("Stopped: {scene_}, the worst, did not improve.", scene_=case["name"])
        claim.finish({"remark": f"{stopped} {scores}"})
        return
    went_on = phrase("Went on: {scene_}, the worst, improved.", scene_=case["name"])
    with claim.finishing({"remark": f"{went_on} {scores}"}):
        store_audit(version.translation, story, scene, **audit, **auditor._asdict())
        found = standing(version, audits_of(version, scenes).values())
        rest = [t for each, t in _upheld(version, found) if each.objection.scene != scene.key]
        start_correction(claim.step, {**leg.result(), "answers": answers}, rest)


def _carry_locks_through(claim: Claim, version: Version) -> None:
    ruled = Ruling.objects.filter(objection__version=version, lock__authority="director")
    failed = failed_audits(version)
    heeded = ruled.exclude(objection__audit__in=failed)
    if heeded.exists() and pending_lock_change(version).affected:
        remark = phrase("Only the director’s changes to locks were needed.")
        with claim.finishing({"remark": remark}):
            start_correction(claim.step, None, [])
    elif any(audit.points for audit in failed):
        claim.finish({"remark": NOT_HEEDED})
    else:
        claim.finish({"remark": phrase("No audited scene had a finding for the translator.")})


def _upheld(version: Version, found: Sequence[Standing]) -> list[tuple[Standing, Thread]]:
    threads = {thread.note.pk: thread for thread in sendable(version, open_threads(version))}
    # The auditor may have failed since the director upheld its findings.
    failed = {audit.pk for audit in failed_audits(version)}
    return [
        (each, threads[each.objection.note_id])
        for each in found
        if each.ruling and each.ruling.route == Ruling.Route.TRANSLATOR
        if each.objection.note_id in threads and each.objection.audit_id not in failed
    ]


def _worst(version: Version, scenes: Sequence[Scene]) -> dict[str, Any] | None:
    """All that the trial needs to know of the scene whose upheld findings weigh most."""
    audited = audits_of(version, scenes)
    found = standing(version, audited.values())
    upheld = _upheld(version, found)
    weights = {
        scene.key: weight(s.objection.severity for s, _ in upheld if s.objection.scene == scene.key)
        for scene in scenes
    }
    candidates = (scene for scene in scenes if weights[scene.key] and scene.key in audited)
    if not (scene := max(candidates, key=lambda scene: weights[scene.key], default=None)):
        return None
    ours = [(s.objection, thread) for s, thread in upheld if s.objection.scene == scene.key]
    sent = {(objection.category, objection.key) for objection, _ in ours}
    others = [*(each.objection for each in found), *frozen(version)]
    return {
        "name": str(scene).lower(),
        "keys": scene.keys,
        "weight": weights[scene.key],
        "notes": [asdict(sent_note(thread)) for _, thread in ours],
        "frozen": sorted(untouchable(version, [thread for _, thread in ours])),
        "sent": [[o.severity, o.keys] for o, _ in ours],
        "not_sent": sorted({(o.category, o.key) for o in others} - sent),
        "unauditable": [[o.severity, o.keys] for o, _ in ours if o.audit_id is None],
    }


def _weight_after(case: dict[str, Any], points: Sequence[Point], changed: set[int]) -> int:
    """The new audit's findings, and other judges' whose lines were left as they were."""
    audited = (
        point.severity
        for point in points
        if (point.category, point.keys[0]) not in map(tuple, case["not_sent"])
    )
    return weight(audited) + _weight_left(case["unauditable"], changed)


def _weight_left(findings: Sequence[tuple[str, list[int]]], changed: set[int]) -> int:
    return weight(severity for severity, keys in findings if changed.isdisjoint(keys))
