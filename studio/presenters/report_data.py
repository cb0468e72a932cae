"""The checks in a version's report, for scripts to read."""

from typing import Any

from review.reports.audit import audit_report
from studio.presenters.auditors import trust_in
from translation.models import Version
from translation.services.contracts import story_of
from translation.services.gating import gate_report
from translation.services.versions import version_rows


def report_data(version: Version) -> dict[str, Any]:
    audit = audit_report(version, story_of(version.draft, version_rows(version)))
    trust = trust_in(version, audit)
    return {
        "language": version.translation.language_code,
        "version": version.number,
        "gates": {gate["name"]: gate["status"] for gate in gate_report(version).gates},
        "audit": {"status": trust.status, "examined": audit.examined},
        "auditors": [each.as_data() for each in trust.credentials],
        "findings": [
            {
                "note": found.objection.note_id,
                "stage": found.objection.stage,
                "category": found.objection.category,
                "severity": found.objection.severity,
                "blocks": found.objection.keys,
                "message": found.objection.message,
                "status": found.status,
                "auditor_failed": found.objection.audit_id in trust.failed_audits,
            }
            for found in audit.findings
        ],
        "corrections_to_confirm": [
            {"note": each.answer.note_id, "blocks": each.keys, "finding": each.objection.message}
            for each in trust.corrections
        ],
    }
