"""Where a script mentions what is locked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from translation.languages.table import Language
from translation.languages.terms import Reading, TermIndex, fold, is_also_a_word
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind, passages, scenes


class Occurrence(NamedTuple):
    key: int
    start: int
    end: int


def reading(term: Term, spelling: str, language: Language) -> Reading:
    """How to look for one of a lock's spellings."""
    if term.kind is TermKind.REFRAIN:
        return "line"
    if term.kind is TermKind.FORBIDDEN:
        return "string"
    # A glossary with no kinds files its names as terms, and only their capitals tell.
    capitalised = term.source.istitle() or term.target.istitle()
    could_be_name = term.kind in (TermKind.TERM, TermKind.KEEP) and capitalised
    if term.kind is TermKind.NAME or (could_be_name and is_also_a_word(spelling, language)):
        return "name"
    return "term"


def source_index(terms: Sequence[Term], language: Language) -> TermIndex[int]:
    """Finds the terms' sources, and gives each as its position in `terms`."""
    return TermIndex(
        (
            (term.source, reading(term, term.source, language), position)
            for position, term in enumerate(terms)
            if term.kind not in (TermKind.ADDRESS, TermKind.FORBIDDEN)
        ),
        language,
    )


def occurrences(
    terms: Sequence[Term], blocks: Sequence[Block], language: Language
) -> dict[Term, list[Occurrence]]:
    """Where each term's source stands in the blocks, in order, with offsets into `Block.text`.

    An address occurs in its speaker's dialogue, in scenes where its addressee speaks too. A cue's
    extension lies outside the text, so it occurs as the whole cue.
    """
    found: list[list[Occurrence]] = [[] for _ in terms]
    index = source_index(terms, language)
    for block in blocks:
        for hit in index.find(block.text):
            if terms[hit.value].kind is not TermKind.EXTENSION:
                found[hit.value].append(Occurrence(block.key, hit.start, hit.end))
    for position, block in (*_extended(terms, blocks, language), *_said(terms, blocks, language)):
        found[position].append(Occurrence(block.key, 0, len(block.text)))
    return dict(zip(terms, found, strict=True))


def _by_source(terms: Sequence[Term], kind: TermKind, language: Language) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for position, term in enumerate(terms):
        if term.kind is kind:
            positions.setdefault(fold(term.source, language), []).append(position)
    return positions


def _extended(
    terms: Sequence[Term], blocks: Sequence[Block], language: Language
) -> Iterator[tuple[int, Block]]:
    extensions = _by_source(terms, TermKind.EXTENSION, language)
    for block in blocks:
        for extension in block.extensions:
            yield from ((at, block) for at in extensions.get(fold(extension, language), ()))


def _said(
    terms: Sequence[Term], blocks: Sequence[Block], language: Language
) -> Iterator[tuple[int, Block]]:
    addresses = _by_source(terms, TermKind.ADDRESS, language)
    if not addresses:
        return
    scopes = [frozenset(term.scope) for term in terms]
    for scene in scenes(blocks):
        speeches = [passage for passage in passages(scene) if passage[0].kind is Kind.CHARACTER]
        speakers = {fold(speech[0].text, language) for speech in speeches}
        for cue, *lines in speeches:
            for position in addresses.get(fold(cue.text, language), ()):
                addressee, scope = fold(terms[position].addressee, language), scopes[position]
                if not addressee or addressee in speakers:
                    yield from (
                        (position, line)
                        for line in lines
                        if line.kind is Kind.DIALOGUE
                        if not scope or line.key in scope or cue.key in scope
                    )
