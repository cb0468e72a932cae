"""The mechanical checks, and the rules that they can hold a translation to."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from studio.assistant.arguments import (
    FilePath,
    LanguageCode,
    Override,
    Prose,
    VersionId,
    bytes_at,
    script_at,
    written_version,
)
from studio.file_gates import gate_scripts
from studio.management.base import doubts
from translation.formats.glossary import read_glossary
from translation.gates.rules import Rule, describe, dump, parse_rules, read_rules, vocabulary
from translation.models import Finding, Waiver
from translation.services.gating import gate_report

Rules = list[Any] | str
_RESULT = ("name", "status", "examined", "not_examined", "reason", "trusted")


def gate_files(
    source: FilePath,
    translation: FilePath,
    source_language: LanguageCode = "",
    translation_language: LanguageCode = "",
    prose: Prose = False,
    glossary: Annotated[FilePath | None, Field(description="A CSV of approved spellings.")] = None,
    rules: Annotated[Rules, Field(description="As validate_rules takes them.")] = "[]",
    convert: Annotated[
        tuple[Literal["units", "money"], ...],
        Field(description="What the translator was allowed to convert."),
    ] = (),
    override: Override = "",
) -> dict[str, Any]:
    """Check a translation's file against its source's, with no model. Nothing is stored.

    A gate's status is passed, failed or not_run, and not_run is no pass. A finding's `block` is an
    index, from 0, into the blocks that read_file gives for the source.
    """
    parsed = _parsed(rules)
    entries = read_glossary(bytes_at(glossary)) if glossary else []
    original = script_at(source, source_language, prose, override)
    translated = script_at(translation, translation_language, prose, override)
    gated = gate_scripts(
        original,
        translated,
        source_language=source_language,
        translation_language=translation_language,
        glossary=entries,
        rules=parsed,
        converts=convert,
    )
    read = ((source, original), (translation, translated))
    warnings = [f"{Path(path).name}: {doubt}" for path, script in read for doubt in doubts(script)]
    return gated.as_data() | {"warnings": warnings + gated.warnings}


def gate_version(version_id: VersionId) -> dict[str, Any]:
    """Give what the gates last found in a stored version.

    A gate's status is passed, failed, waived or not_run, and not_run is no pass. If `stale`, the
    locks or rules have changed since, and a person can run the gates again in the studio.
    """
    report = gate_report(written_version(version_id))
    gates = [
        {name: gate[name] for name in _RESULT}
        | {"findings": [_finding_data(f, w) for f, w in report.findings if f.gate == gate["name"]]}
        for gate in report.gates
    ]
    return {"stale": report.stale, "gates": gates}


def validate_rules(rules: Annotated[Rules, Field(description=vocabulary())]) -> dict[str, Any]:
    """Check a producer's rules, and say what each means. Nothing is stored.

    The vocabulary is closed: an unknown type, field or value is an error.
    """
    return {"rules": [{"rule": dump(rule), "meaning": describe(rule)} for rule in _parsed(rules)]}


def _parsed(rules: Rules) -> list[Rule]:
    return read_rules(rules) if isinstance(rules, str) else parse_rules(rules)


def _finding_data(finding: Finding, waiver: Waiver | None) -> dict[str, Any]:
    return {
        "severity": finding.severity,
        "block_id": finding.key,
        "message": finding.message,
        "quote": finding.quote,
        "waived_because": waiver.reason if waiver else None,
    }
