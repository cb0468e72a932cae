"""What a producer should know before approving a version."""

from dataclasses import dataclass
from typing import Any

from review.reports.audit import audit_report
from review.services.amendments import pending_lock_change
from review.services.threads import Thread, open_threads
from studio.presenters.auditors import Trust, trust_in
from studio.presenters.grid import stamp_of
from translation.models import Lock, Version
from translation.screenplay.scenes import Scene
from translation.services.contracts import story_of
from translation.services.gating import GateReport, gate_report
from translation.services.protection import done_scenes
from translation.services.versions import version_rows


@dataclass
class Readiness:
    version: Version
    notes: list[Thread]
    gates: GateReport
    audit: str
    scenes: int
    not_done: list[Scene]
    pending_locks: int
    affected: int
    trust: Trust

    @property
    def outstanding(self) -> dict[str, Any]:
        """As it is recorded with an approval."""
        gates = self.gates.gates
        return {
            "open_notes": [thread.note.pk for thread in self.notes],
            "failed_gates": self.gates.failed,
            "unrun_gates": [gate["name"] for gate in gates if gate["status"] == "not_run"],
            "gates_stale": self.gates.stale,
            "audit": self.audit,
            "auditors": [
                {**each.auditor.identity._asdict(), "standing": each.auditor.standing}
                for each in self.trust.credentials
            ],
            "corrections_to_confirm": [each.answer.pk for each in self.trust.corrections],
            "gaps": self.version.gaps,
            "scenes_not_done": [scene.name for scene in self.not_done],
            "pending_locks": self.pending_locks,
            "lines_behind_locks": self.affected,
        }

    @property
    def stamp(self) -> str:
        return stamp_of(self.outstanding)


def readiness_of(version: Version) -> Readiness:
    translation, rows = version.translation, version_rows(version)
    story, change = story_of(version.draft, rows), pending_lock_change(version, rows)
    done = {scene.key for scene in done_scenes(translation, story.scenes)}
    trust = trust_in(version, audit_report(version, story))
    return Readiness(
        version=version,
        notes=open_threads(version),
        gates=gate_report(version, change.standards),
        audit=trust.status,
        scenes=len(story.scenes),
        not_done=[scene for scene in story.scenes if scene.key not in done],
        pending_locks=translation.locks.filter(status=Lock.Status.PENDING).count(),
        affected=change.affected,
        trust=trust,
    )
