"""Who audited a version, how far they can be trusted, and what a person has to confirm."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from agents.evaluation.identity import Identity
from agents.evaluation.standing import Auditor, auditor_of, identity_in, to_confirm
from review.reports.audit import AuditReport
from review.services.comparison import Pair
from review.services.corrections import Correction
from translation.models import Translation, Version
from translation.phrases import phrase
from translation.screenplay.rows import Row, hosts
from translation.services.versions import version_rows

UNRELIABLE = phrase("unreliable")
_SHARES = ("recall", "recall_interval", "false_alarm_rate", "false_alarm_interval")


@dataclass(frozen=True)
class Credential:
    """An auditor as one translation's members may see it: with nothing of another work."""

    auditor: Auditor
    scenes: int
    translation: Translation

    @property
    def figures(self) -> dict[str, Any]:
        stored = self.auditor.result.figures if self.auditor.result else {}
        return {name: stored[name] for name in ("planted", "found", *_SHARES) if name in stored}

    @property
    def shares(self) -> dict[str, str]:
        """The figures that are shares or intervals, as percentages."""
        return {
            name: "–".join(f"{share:.1%}" for share in (each if isinstance(each, list) else [each]))
            for name, each in self.figures.items()
            if name in _SHARES and each is not None
        }

    @property
    def tested_on(self) -> Translation | None:
        result = self.auditor.result
        return result.evaluation.run.translation if result else None

    @property
    def evaluation(self) -> int | None:
        result, tested = self.auditor.result, self.tested_on
        ours = tested and tested.work_id == self.translation.work_id
        return result.evaluation_id if result and ours else None

    def as_data(self) -> dict[str, Any]:
        result, tested = self.auditor.result, self.tested_on
        backtest = None
        if result and tested:
            backtest = {
                "id": self.evaluation,
                "from": tested.work.language_code,
                "to": tested.language_code,
                "seed": result.evaluation.seed,
                "size": result.size,
                **self.figures,
            }
        return {
            **self.auditor.identity._asdict(),
            "standing": self.auditor.standing,
            "scenes": self.scenes,
            "backtest": backtest,
        }


@dataclass(frozen=True)
class Trust:
    audit: AuditReport
    credentials: list[Credential]
    corrections: list[Correction]

    @cached_property
    def failed(self) -> set[Identity]:
        return {each.auditor.identity for each in self.credentials if each.auditor.has_failed}

    @cached_property
    def failed_audits(self) -> set[int]:
        return {audit.pk for audit in self.audit.audits if identity_in(audit) in self.failed}

    @property
    def all_passed(self) -> bool:
        return all(each.auditor.has_passed for each in self.credentials)

    @property
    def status(self) -> str:
        """The audit's outcome. An auditor that finds nothing must not turn it green."""
        return UNRELIABLE if self.failed and self.audit.status == "passed" else self.audit.status


def trust_in(version: Version, audit: AuditReport) -> Trust:
    translation, scenes = version.translation, Counter(map(identity_in, audit.audits))
    credentials = [
        Credential(auditor_of(translation, identity), count, translation)
        for identity, count in scenes.items()
    ]
    return Trust(audit, credentials, to_confirm(version))


def changes_in(correction: Correction, rows: Iterable[Row]) -> list[Pair]:
    """Each line that it changed, from its words before the correction to those in `rows`."""
    parent = correction.answer.version.parent
    before = hosts(version_rows(parent)) if parent else {}
    pairs = [Pair.of(before.get(row.key), row) for row in rows if row.key in correction.keys]
    for pair in pairs:
        pair.mark_edits()
    return pairs
