"""A translation that was made outside the studio, as a subject for the gates."""

from collections.abc import Iterable

from translation.formats.glossary import GlossaryEntry
from translation.gates.base import Extra, Subject
from translation.languages import get_language
from translation.languages.terms import fold
from translation.screenplay.alignment import align
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Kind, Screenplay


def subject_of(
    source: Screenplay, translation: Screenplay, glossary: Iterable[GlossaryEntry] = ()
) -> Subject:
    """Align the two scripts. A person wrote the glossary, so its entries are approved locks."""
    language = get_language(source.language)
    cues = {fold(block.text, language) for block in source.blocks if block.kind is Kind.CHARACTER}

    def term(entry: GlossaryEntry) -> Term:
        kind = entry.kind or ("name" if fold(entry.source, language) in cues else "term")
        return Term(TermKind(kind), entry.source, entry.target, variants=entry.variants)

    rows, extras = align(source, translation)
    return Subject(
        language,
        get_language(translation.language),
        rows,
        extras=[Extra(*extra) for extra in extras],
        terms=[term(entry) for entry in glossary],
    )
