"""The gates on two scripts that are not in the studio, for `gate` and the MCP server."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from translation.formats.glossary import GlossaryEntry
from translation.gates.base import Finding, Result, Subject
from translation.gates.outside import run_outside, subject_of, unknown_language
from translation.gates.rules import Rule
from translation.languages import LANGUAGES, detect_language
from translation.screenplay.model import Screenplay


@dataclass(frozen=True)
class Gated:
    source: Screenplay
    subject: Subject
    results: Sequence[Result]
    warnings: list[str]

    def as_data(self) -> dict[str, Any]:
        indexes: dict[int | None, int] = {b.key: n for n, b in enumerate(self.source.blocks)}

        def finding_data(finding: Finding) -> dict[str, Any]:
            return {
                "severity": finding.severity,
                "block": indexes.get(finding.key),
                "message": finding.message,
                "quote": finding.quote,
            }

        gates = [
            {
                "name": result.name,
                "status": result.status,
                "examined": result.examined,
                "not_examined": result.not_examined,
                "reason": result.reason,
                "trusted": result.trusted,
                "findings": list(map(finding_data, result.findings)),
            }
            for result in self.results
        ]
        return {"from": self.subject.source.code, "to": self.subject.target.code, "gates": gates}


def gate_scripts(
    source: Screenplay,
    translation: Screenplay,
    *,
    source_language: str,
    translation_language: str,
    glossary: Sequence[GlossaryEntry],
    rules: Sequence[Rule],
    converts: Iterable[Literal["units", "money"]],
) -> Gated:
    """Each language is the one that the user named, or empty where it was detected."""
    if translation.language == source.language and not translation_language:
        translation.language = _language_of_new_text(translation, source)
    subject = subject_of(source, translation, glossary)

    # Read as English, French "11 millions" would be a wrong number.
    unknown = {
        "source": None if source_language else unknown_language(source, "source"),
        "translation": (
            None if translation_language else unknown_language(translation, "translation")
        ),
    }
    subject = replace(
        subject,
        source=unknown["source"] or subject.source,
        target=unknown["translation"] or subject.target,
        rules=rules,
        converts=frozenset(converts),
    )
    warnings = [
        f"The {whose} seems to be in none of {', '.join(LANGUAGES)}, so some gates are not run."
        for whose, language in unknown.items()
        if language
    ]
    return Gated(source, subject, run_outside(subject), warnings)


def _language_of_new_text(translation: Screenplay, source: Screenplay) -> str:
    """A translation that is mostly untranslated reads as its source's language."""
    copied = {block.text for block in source.blocks}
    found = detect_language("\n".join(b.text for b in translation.blocks if b.text not in copied))
    return found.code if found else translation.language
