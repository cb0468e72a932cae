"""A version's audit as a whole: its outcome, its score and each scene's emotion."""

from dataclasses import dataclass

from review.models import Audit
from review.points import severity_of
from review.services.audits import audits_of
from review.services.objections import Standing, frozen, standing
from translation.models import Version
from translation.screenplay.contracts import Beat, Story, beat_keys
from translation.screenplay.model import Kind
from translation.screenplay.rows import Row
from translation.screenplay.scenes import Scene


@dataclass(frozen=True)
class SceneEmotion:
    """A scene at the beat where its two texts differ most or, among equals, at its peak."""

    scene: Scene
    row: Row
    source: int
    translation: int | None

    @property
    def verdict(self) -> str:
        if self.translation is None:
            return "not_run"
        return severity_of(abs(self.source - self.translation)) or "pass"


@dataclass(frozen=True)
class AuditReport:
    findings: list[Standing]
    emotions: list[SceneEmotion]
    unaudited: list[Scene]
    stale: list[Scene]
    examined: int
    beats: int
    """Those that count toward the score: audited, and not frozen at source level."""
    beats_held: int
    audits: tuple[Audit, ...] = ()

    @property
    def failures(self) -> list[Standing]:
        return [f for f in self.findings if f.objection.severity == "fail" and not f.is_excused]

    @property
    def status(self) -> str:
        """Only an audit of every scene, against today's contracts, can pass."""
        if any(found.objection.audit_id for found in self.failures):
            return "failed"
        return "not_run" if self.unaudited or self.stale or not self.examined else "passed"


def audit_report(version: Version, story: Story) -> AuditReport:
    audits = audits_of(version, story.scenes)
    stale = [s for s in story.scenes if s.key in audits and audits[s.key].basis != story.basis(s)]
    fresh = {key: audits[key] for key in audits.keys() - {scene.key for scene in stale}}
    findings = standing(version, audits.values())
    left_out = {key for found in frozen(version) for key in found.keys}
    failing = {
        found.objection.key
        for found in findings
        if found.objection.audit_id and found.objection.severity == "fail" and not found.is_excused
    }
    beats = [
        keys
        for scene in story.scenes
        if scene.key in fresh
        for keys in beat_keys(story.contracts[scene.key], scene).values()
        if left_out.isdisjoint(keys) or not failing.isdisjoint(keys)
    ]
    return AuditReport(
        findings=findings,
        emotions=[
            _emotion(story, scene, fresh.get(scene.key))
            for scene in story.scenes
            if scene.key in story.contracts
        ],
        unaudited=[scene for scene in story.scenes if scene.key not in audits],
        stale=stale,
        examined=sum(audit.examined for audit in fresh.values()),
        beats=len(beats),
        beats_held=sum(failing.isdisjoint(keys) for keys in beats),
        audits=tuple(audits.values()),
    )


def _emotion(story: Story, scene: Scene, audit: Audit | None) -> SceneEmotion:
    contract = story.contracts[scene.key]
    read = {int(b["start"]): b["emotion"] for b in audit.reading["beats"]} if audit else {}

    def rank(beat: Beat) -> tuple[int, int]:
        return abs(beat.emotion - read.get(beat.start, beat.emotion)), beat.emotion

    beat = max(contract.beats, key=rank)
    keys = beat_keys(contract, scene)[beat.start]
    rows = [row for row in scene.rows if row.key in keys]
    worded = (row for row in rows if row.source.kind in (Kind.ACTION, Kind.DIALOGUE))
    return SceneEmotion(scene, next(worded, rows[0]), beat.emotion, read.get(beat.start))
