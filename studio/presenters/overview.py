"""What needs attention in each of a work's translations."""

from dataclasses import dataclass

from agents.evaluation.standing import failed_audits, to_confirm
from agents.pipeline.progress import Progress, runs_to_list
from review.services.corrections import Correction
from review.services.threads import shared_threads
from translation.models import Lock, Translation, Version, Work
from translation.services.copies import current_version
from translation.services.gating import GateReport, shared_report
from translation.services.memos import standards_stamp


@dataclass
class Summary:
    translation: Translation
    versions: list[Version]
    pending_locks: int
    open_queries: int
    open_notes: int
    runs: list[Progress]
    gates: GateReport | None
    corrections: list[Correction]
    auditor_failed: bool


def summaries(work: Work) -> list[Summary]:
    return [_summary(translation) for translation in work.translations.select_related("current")]


def _summary(translation: Translation) -> Summary:
    current = current_version(translation) if translation.current_id else None
    return Summary(
        translation=translation,
        versions=list(translation.versions.select_related("parent", "seat")),
        pending_locks=translation.locks.filter(status=Lock.Status.PENDING).count(),
        open_queries=translation.queries.filter(answer="").count(),
        open_notes=sum(each.is_open for each in shared_threads(current)) if current else 0,
        gates=shared_report(current, standards_stamp(translation)) if current else None,
        runs=runs_to_list(translation),
        corrections=to_confirm(current) if current else [],
        auditor_failed=bool(current and failed_audits(current)),
    )
