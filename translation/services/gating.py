"""Running the gates on stored text, keeping what they found, and waiving findings."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import transaction

from translation.errors import BadInput
from translation.gates.base import Result
from translation.gates.runner import run_gates
from translation.models import Examination, Finding, Person, Translation, Version, Waiver
from translation.phrases import phrase
from translation.screenplay.model import passages
from translation.screenplay.rows import Row, folded, hosts
from translation.screenplay.spelling import is_studio_owned
from translation.screenplay.text import one_line
from translation.services.history import record_decision
from translation.services.memos import memo
from translation.services.standards import Standards, shared_standards
from translation.signals import announce


@dataclass(frozen=True)
class Examined:
    """A whole text that has been through the gates. Nothing else can be frozen as a version."""

    rows: Sequence[Row]
    standards: Standards
    results: Sequence[Result]


def examine(rows: Sequence[Row], standards: Standards) -> Examined:
    """Run every gate and its self-test. It takes a second or so: hold no transaction."""
    return Examined(rows, standards, run_gates(standards.subject(rows)))


@transaction.atomic
def record_examination(version: Version, examined: Examined) -> None:
    examination = version.examinations.create(
        standards=examined.standards.digest,
        results=[
            {name: value for name, value in vars(result).items() if name != "findings"}
            for result in examined.results
        ],
    )
    findings = _findings(examined.results, examined.rows)
    for finding in findings:
        finding.examination = examination
    Finding.objects.bulk_create(findings)
    announce(version.translation.work_id, version.translation_id)


def blocking(rows: Sequence[Row], keys: Iterable[int], standards: Standards) -> list[Finding]:
    """What blocks in some newly written blocks, is not waived, and a writer can put right."""
    sources = {row.key: row.source for row in rows}
    language = standards.spelling.source
    return [
        finding
        for finding in findings_in(rows, keys, standards, extras=False)
        if finding.severity == "block" and finding.fingerprint not in standards.waived
        # Words in a cue are the producer's to change, through its lock.
        if not (finding.quote and is_studio_owned(sources[finding.key or 0], language))
    ]


def findings_in(
    rows: Sequence[Row], keys: Iterable[int], standards: Standards, *, extras: bool = True
) -> list[Finding]:
    """What the gates find in the speeches and blocks that hold these keys. Nothing is stored."""
    by_key = hosts(rows)
    written = {by_key[key].key for key in keys if key in by_key}
    examined = frozenset(
        block.key
        for passage in passages(row.source for row in rows)
        if any(block.key in written for block in passage)
        for block in passage
        if by_key[block.key].target
    )
    subject = standards.subject(rows, examined)
    results = run_gates(subject if extras else replace(subject, extras=()), self_test=False)
    return [finding for finding in _findings(results, rows) if finding.key in examined]


def _findings(results: Iterable[Result], rows: Sequence[Row]) -> list[Finding]:
    targets = {row.key: row.target.marked for row in map(folded, rows) if row.target}
    judged = {
        block.key: [targets.get(member.key) for member in passage]
        for passage in passages(row.source for row in rows)
        for block in passage
    }
    return [
        Finding(
            gate=result.name,
            fingerprint=hashlib.sha256(
                repr(
                    (
                        result.name,
                        found.key,
                        found.quote or found.message,
                        judged.get(found.key or 0),
                    )
                ).encode()
            ).hexdigest(),
            **asdict(found),
        )
        for result in results
        for found in result.findings
    ]


@transaction.atomic
def waive(
    translation: Translation, findings: Iterable[Finding], reason: str, person: Person | None
) -> None:
    reason = one_line(reason)
    if not reason:
        raise BadInput(phrase("Give the reason for the waiver. It is recorded."))
    for finding in findings:
        _, created = translation.waivers.get_or_create(
            fingerprint=finding.fingerprint, defaults={"reason": reason, "person": person}
        )
        if created:
            said = phrase(
                "Waived a finding of the {gate_} gate ({finding_}) Reason: {reason}",
                gate_=finding.gate,
                finding_=finding.message,
                reason=reason,
            )
            record_decision(translation, person, said)


@dataclass(frozen=True)
class GateReport:
    """A version's latest examination, in the light of the waivers."""

    examination: Examination
    findings: list[tuple[Finding, Waiver | None]]
    gates: list[dict[str, Any]]
    stale: bool
    """Whether the locks or rules have changed since."""

    @property
    def failed(self) -> list[str]:
        return [gate["name"] for gate in self.gates if gate["status"] == "failed"]

    @property
    def all_passed(self) -> bool:
        return not self.stale and all(gate["status"] == "passed" for gate in self.gates)

    @property
    def summary(self) -> str:
        statuses = [gate["status"] for gate in self.gates]
        tallies = {
            "failed": phrase("{count} failed"),
            "waived": phrase("{count} waived"),
            "passed": phrase("{count} passed"),
            "not_run": phrase("{count} not run"),
        }
        counts = ((statuses.count(status), said) for status, said in tallies.items())
        return ", ".join(said.format(count=count) for count, said in counts if count)


def gate_report(version: Version, standards: Standards | None = None) -> GateReport:
    """Pass today's `standards` if they are at hand, since reading them takes every lock."""
    examination = version.examinations.latest("id")
    waivers = {w.fingerprint: w for w in version.translation.waivers.select_related("person")}
    findings = [(f, waivers.get(f.fingerprint)) for f in examination.findings.all()]
    gates = []
    for result in examination.results:
        standing = [f.severity for f, waiver in findings if f.gate == result["name"] and not waiver]
        excused = result["status"] == "failed" and result["trusted"] and "block" not in standing
        gates.append(
            {
                **result,
                "status": "waived" if excused else result["status"],
                "blocks": standing.count("block"),
                "warns": standing.count("warn"),
            }
        )
    stale = examination.standards != (standards or Standards.of(version.translation)).digest
    return GateReport(examination, findings, gates, stale)


def shared_report(version: Version, held_to: object) -> GateReport:
    """`gate_report` for pages. `held_to` is today's `standards_stamp`."""
    translation, stamp = version.translation, (version.pk, version.examinations.count(), held_to)

    def report() -> GateReport:
        return gate_report(version, shared_standards(translation, held_to))

    return memo("gates", translation, stamp, report)
