"""Every locked spelling that a speech or paragraph holds, on both of its sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from translation.languages.naming import naming
from translation.languages.table import Language
from translation.languages.terms import Reading, TermIndex, fold
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.mentions import reading, source_index
from translation.screenplay.model import Kind, passages
from translation.screenplay.rows import Row


class Sighting(NamedTuple):
    lock: int
    """The lock's position in `Lookout.terms`."""
    row: Row
    start: int
    end: int
    tail: str
    sure: bool

    def covers(self, other: "Sighting") -> bool:
        return self.row is other.row and self.start <= other.start and other.end <= self.end

    def exceeds(self, other: "Sighting") -> bool:
        return self.covers(other) and self.end - self.start > other.end - other.start


@dataclass(frozen=True, slots=True)
class Sightings:
    rows: Sequence[Row]
    named: dict[int, list[Sighting]]
    """Each lock's mentions in the source, except where it does not apply."""
    accepted: list[Sighting]
    """Targets and variants in the translation."""
    unwanted: list[Sighting]
    """Rivals and forbidden strings in the translation."""

    def standing_alone(self, lock: int) -> list[Sighting]:
        """A lock's mentions that are not a part of a longer lock's."""
        others = [seen for at, named in self.named.items() if at != lock for seen in named]
        return [seen for seen in self.named[lock] if not any(o.exceeds(seen) for o in others)]


def speeches(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """The rows of each passage: a cue with what is said under it, or one other block."""
    start = 0
    for blocks in passages(row.source for row in rows):
        yield rows[start : (start := start + len(blocks))]


def units(rows: Sequence[Row], keys: frozenset[int] | None = None) -> Iterator[Sequence[Row]]:
    """The runs of rows within which words may move, or only those that translate one of `keys`.

    A cue stands apart from its speech: who speaks is not someone whom the speech mentions.
    """
    for passage in speeches(rows):
        is_speech = passage[0].source.kind is Kind.CHARACTER and len(passage) > 1
        for unit in (passage[:1], passage[1:]) if is_speech else (passage,):
            if keys is None or any(row.target and row.key in keys for row in unit):
                yield unit


def accepted_spellings(term: Term) -> tuple[str, ...]:
    return () if term.kind is TermKind.FORBIDDEN else (term.target, *term.variants)


class Lookout:
    """Finds the spellings of the locks that bind."""

    def __init__(self, terms: Sequence[Term], source: Language, target: Language) -> None:
        self.source, self.target = source, target
        filled = (
            replace(term, target=term.source)
            if term.kind is TermKind.KEEP and not term.target
            else term
            for term in terms
        )
        self.terms = [
            term
            for term in filled
            if term.binding and term.target.strip()
            if term.kind not in (TermKind.ADDRESS, TermKind.EXTENSION)
        ]
        self._sources = source_index(self.terms, source)
        self._targets = TermIndex(self._spellings(), target)

    def _spellings(self) -> Iterator[tuple[str, Reading, tuple[int, bool]]]:
        for position, term in enumerate(self.terms):
            wrong = (
                (term.target, *term.variants) if term.kind is TermKind.FORBIDDEN else term.rivals
            )
            seen = set()
            for spellings, is_accepted in ((accepted_spellings(term), True), (wrong, False)):
                for spelling in spellings:
                    if (folded := fold(spelling, self.target)) not in seen:
                        seen.add(folded)
                        yield (
                            spelling,
                            reading(term, spelling, self.target),
                            (position, is_accepted),
                        )

    def look(self, rows: Sequence[Row]) -> Sightings:
        named: dict[int, list[Sighting]] = {}
        for row in rows:
            for lock, start, end, tail, sure in self._sources.find(row.source.text):
                if row.key not in self.terms[lock].exceptions:
                    named.setdefault(lock, []).append(Sighting(lock, row, start, end, tail, sure))
        return Sightings(rows, named, *self.written(rows))

    def written(self, rows: Sequence[Row]) -> tuple[list[Sighting], list[Sighting]]:
        """The accepted spellings in the rows' translation, and the unwanted ones."""
        accepted, unwanted = [], []
        for row in rows:
            for hit in self._targets.find(row.target.text) if row.target else ():
                lock, is_accepted = hit.value
                seen = Sighting(lock, row, hit.start, hit.end, hit.tail, hit.sure)
                if is_accepted:
                    if not self._is_respaced_rival(seen):
                        accepted.append(seen)
                elif row.key not in self.terms[lock].exceptions:
                    unwanted.append(seen)
        return accepted, unwanted

    def _is_respaced_rival(self, seen: Sighting) -> bool:
        """A compound may drop its spaces, unless that very spelling was turned down."""
        term = self.terms[seen.lock]
        if not (term.rivals and seen.row.target and naming(self.target).joins_compounds):
            return False
        written = fold(seen.row.target.text[seen.start : seen.end], self.target)
        right, wrong = (
            {fold(spelling, self.target) for spelling in spellings}
            for spellings in (accepted_spellings(term), term.rivals)
        )
        return written in wrong - right
