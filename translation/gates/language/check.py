"""Putting each passage through the language gate's checks."""

from collections.abc import Iterator
from dataclasses import replace

from translation.gates.base import Finding, Outcome, Subject
from translation.gates.language import foreign, form, leaks
from translation.gates.language.pair import Pair
from translation.gates.passages import ASIDES, examined_passages
from translation.languages.signs import SIGNS
from translation.phrases import phrase
from translation.precedence import give_way
from translation.screenplay.model import Kind
from translation.screenplay.spelling import is_studio_owned


def check(subject: Subject) -> Outcome:
    for language in (subject.source, subject.target):
        if language.code not in SIGNS:
            return Outcome(
                reason=phrase("This gate does not know {language_}.", language_=language.name)
            )
    if subject.source is subject.target:
        return Outcome(
            reason=phrase("Both texts are in {language_}.", language_=subject.source.name)
        )

    pairs = list(_pairs(subject))
    allowed = foreign.Allowed(subject)
    findings = []
    for pair in pairs:
        give_way()
        found = [
            *leaks.in_passage(pair),
            *foreign.untranslated(pair, allowed),
            *foreign.stray_script(pair, allowed),
            *foreign.damaged(pair),
            *form.added_quotes(pair),
            *form.emphasis(pair),
        ]
        # A leak or an untranslated line has an odd length too, and is one fault.
        if not any(finding.severity == "block" for finding in found):
            found += form.length(pair)
        is_aside = pair.rows[0].source.kind in ASIDES
        findings += [replace(f, severity="warn") if is_aside else f for f in found]
    findings += _in_extras(subject)
    return Outcome(len(pairs), findings, phrase("There is no translated text."))


def _pairs(subject: Subject) -> Iterator[Pair]:
    for passage in examined_passages(subject):
        written = [
            row.target if row.target.key == row.key else replace(row.target, key=row.key)
            for row in passage
            if row.target and row.source.kind not in (Kind.NOTE, Kind.TITLE_PAGE)
            if not is_studio_owned(row.source, subject.source)
        ]
        if written:
            yield Pair(subject.source, subject.target, passage, written)


def _in_extras(subject: Subject) -> Iterator[Finding]:
    """Commentary often stands in a paragraph of its own, which no source block matches."""
    for extra in subject.extras:
        if subject.keys is None or extra.after in subject.keys:
            for block in extra.blocks:
                if block.kind not in ASIDES:
                    yield from leaks.in_extra(block.text, extra.after)
