"""What the reader shows around its sheet."""

from typing import Any

from agents.engines import ENGINES, get_engine
from agents.evaluation.standing import failed_audits
from agents.pipeline.plans import NO_OPEN_NOTE, ONLY_PROTECTED, why_busy
from agents.pipeline.progress import progress_of
from agents.pipeline.sending import sendable
from review.models import Anchor
from review.services.amendments import pending_lock_change
from studio.presenters.sheet import Sheet
from translation.models import Approval
from translation.screenplay.scenes import Scene
from translation.services.contracts import stale_scenes, story_of
from translation.services.memos import memo


def frame_of(sheet: Sheet) -> dict[str, Any]:
    version, translation = sheet.version, sheet.translation
    run = version.runs.last()
    waiting = [thread for thread in sheet.threads if thread.is_open]
    stamp = (sheet.threads, sheet.tallies["marked"], sheet.approvals)
    sent = memo("sendable", translation, stamp, lambda: sendable(version, waiting))
    nothing_to_send = "" if sent else ONLY_PROTECTED if waiting else NO_OPEN_NOTE
    stale = memo("stale", translation, (version.pk, sheet.held_to), lambda: _stale(sheet))
    present = {row.key for row in sheet.stored} if sheet.copy.conflicts else ()
    approval = Approval.objects.filter(version=version).select_related("person")
    return {
        "sheet": sheet,
        "copy": sheet.copy,
        "version": version,
        "translation": translation,
        "gates": sheet.gates,
        "open_notes": len(waiting),
        "sent": len(sent),
        "not_found": [t for t in waiting if t.anchor.state == Anchor.State.NOT_FOUND],
        "orphans": [each for each in sheet.copy.conflicts.items() if each[0] not in present],
        "cannot_revise": why_busy(version) or nothing_to_send,
        "children": list(version.children.select_related("created_by")),
        "engine": get_engine(version.seat.engine),
        "answered_by": ENGINES.get(version.answered_engine),
        "progress": progress_of(run.pk) if run and run.status != run.Status.FINISHED else None,
        "run": run,
        "pending_locks": sum(term.pending for term in sheet.standards.terms),
        "affected": _affected(sheet),
        "stale": stale,
        "corrections": sheet.corrections,
        "auditor_failed": bool(failed_audits(version)),
        "approval": approval.first() if sheet.approvals else None,
    }


def _affected(sheet: Sheet) -> int:
    """How many lines changed locks affect."""
    version, now = sheet.version, sheet.standards
    # Less than `held_to`, which moves with every contract that another language's run writes.
    stamp = (version.pk, now.lock_revision, now.terms, now.inferred)
    return memo("affected", sheet.translation, stamp, lambda: pending_lock_change(version).affected)


def _stale(sheet: Sheet) -> list[Scene]:
    """The scenes that have a corrected contract."""
    version = sheet.version
    return stale_scenes(version, story_of(version.draft, sheet.stored)) if version.bases else []
