"""Holding a translation's words to its locks, for the gate and for carrying a change through."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from translation.languages.naming import naming
from translation.languages.table import Language
from translation.languages.terms import fold
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.headings import parse_heading
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.misspellings import Misspellings
from translation.screenplay.model import Block, Kind
from translation.screenplay.proper_names import ProperNames
from translation.screenplay.refrains import altered_refrain
from translation.screenplay.rivals import inside_words, unwanted_spellings
from translation.screenplay.rows import Row
from translation.screenplay.sightings import Lookout, Sightings, accepted_spellings


class Inspection(NamedTuple):
    examined: int
    faults: list[Fault]


class Inspector:
    def __init__(
        self,
        rows: Sequence[Row],
        terms: Sequence[Term],
        source: Language,
        target: Language,
        *,
        changed: Collection[Term] = (),
    ) -> None:
        """The `changed` locks were spelled otherwise when the translation was written."""
        self._changed = changed
        self.lookout = Lookout(terms, source, target)
        self.proper = ProperNames(rows, source, target)
        self._source, self._target = source, target
        self._renamed = {
            lock for lock, term in enumerate(self.lookout.terms) if term.rivals and term in changed
        }
        self._misspellings = Misspellings(rows, self.lookout)
        self._forbids = any(term.kind is TermKind.FORBIDDEN for term in self.lookout.terms)
        self._by_source: dict[tuple[TermKind, str], list[Term]] = {}
        extensions = (t for t in terms if t.kind is TermKind.EXTENSION and t.binding and t.target)
        for term in (*self.lookout.terms, *extensions):
            self._by_source.setdefault((term.kind, fold(term.source, source)), []).append(term)

    def inspect(self, unit: Sequence[Row]) -> Inspection:
        """Examine one of `sightings.units`."""
        if not any(row.target for row in unit):
            return Inspection(0, [])
        found = self.lookout.look(unit)
        faults = list(unwanted_spellings(found, self.lookout, self.proper, self._changed))
        if labels := list(self._labels(unit[0])):
            # A cue or heading answers to its own locks, whatever other names stand inside them.
            faults = [fault for fault in faults if fault.problem is Problem.FORBIDDEN]
            faults += filter(None, (self._label(unit[0], *label) for label in labels))
            return Inspection(len(labels), faults)
        # A name may stand for the source's pronoun, so one that just changed is sought anywhere.
        for lock in sorted({*found.named, *self._renamed}):
            term = self.lookout.terms[lock]
            if term.rivals and term in self.proper:
                faults += inside_words(lock, found, self.lookout)
        for lock in found.named:
            if not any(fault.term is self.lookout.terms[lock] for fault in faults):
                faults += self._absences(lock, found)
        examined = sum(map(len, found.named.values())) + self._forbids
        return Inspection(max(examined, len(faults)), faults)

    def _labels(self, row: Row) -> Iterator[tuple[Term, int, int]]:
        """The locks that spell a cue, heading or title, and the part of it that each spells."""
        block, written = row.source, row.target or Block(row.source.kind)
        whole, parts = (0, len(written.text)), []
        if block.kind is Kind.CHARACTER:
            suffix = min(len(written.text) + 1, len(written.shown)), len(written.shown)
            parts = [(TermKind.NAME, block.text, whole)]
            parts += [(TermKind.EXTENSION, text, suffix) for text in block.extensions]
        elif block.kind is Kind.HEADING:
            places = parse_heading(block.text, self._source).parts
            parts = [(TermKind.PLACE, part.text, whole) for part in places if not part.time]
        elif block.is_title:
            parts = [(TermKind.TITLE, block.text, whole)]
        for kind, text, span in parts:
            folded = fold(text, self._source)
            terms = self._by_source.get((kind, folded), [])
            if not terms and kind is TermKind.NAME:
                terms = self._by_source.get((TermKind.TERM, folded), [])
            yield from ((term, *span) for term in terms[-1:] if row.key not in term.exceptions)

    def _label(self, row: Row, term: Term, start: int, end: int) -> Fault | None:
        written = self._words(row.target.shown[start:end] if row.target else "")
        # The studio writes cues in capitals, and ß does not come back from them.
        spellings = (self._words(spelling.upper()) for spelling in accepted_spellings(term))
        if any(spelling in written for spelling in spellings):
            return None
        # An extension may be dropped or moved into a parenthetical.
        return Fault(Problem.LABEL, term, row, term.kind is not TermKind.EXTENSION, start, end)

    def _words(self, text: str) -> str:
        folded = fold(text.upper(), self._target)
        return f" {' '.join(''.join(c if c.isalnum() else ' ' for c in folded).split())} "

    def _absences(self, lock: int, found: Sightings) -> list[Fault]:
        """What is wrong where the source mentions a lock and no rival stands for it."""
        term = self.lookout.terms[lock]
        mentions = [seen for seen in found.standing_alone(lock) if seen.row.target]
        if not mentions or term.kind is TermKind.TITLE:
            return []
        if term.kind is TermKind.REFRAIN:
            fault = altered_refrain(term, mentions, found.rows, self._target)
            return [fault] if fault else []
        present = self._times_written(lock, found)
        if present >= len(mentions):
            return []
        sure = any(seen.sure for seen in mentions)
        if misspelled := self._misspelled(lock, found):
            return misspelled
        if present or not sure or term.kind not in (TermKind.TERM, TermKind.KEEP):
            return []
        if term.kind is TermKind.KEEP:
            return [Fault(Problem.TRANSLATED, term, mentions[0].row, True)]
        return [] if term in self.proper else [Fault(Problem.MISSING, term, mentions[0].row, False)]

    def _misspelled(self, lock: int, found: Sightings) -> list[Fault]:
        term = self.lookout.terms[lock]
        if term in self.proper:
            return list(self._misspellings.of(lock, found))
        # A name that was replaced, not transcribed, cannot be told from a role. A capital on
        # the word that nearly spells it is still worth a warning.
        if term.kind is TermKind.NAME and naming(self._target).cased:
            return [replace(fault, sure=False) for fault in self._misspellings.of(lock, found)]
        return []

    def _times_written(self, lock: int, found: Sightings) -> int:
        """Counted loosely: inside a compound, or as another lock spells the same source."""
        mentions = found.named[lock]
        twins = {
            seen.lock
            for named in found.named.values()
            for seen in named
            if any(seen.covers(mention) and mention.covers(seen) for mention in mentions)
        }
        exact = sum(seen.lock in twins for seen in found.accepted)
        if exact >= len(mentions):
            return exact
        text = self._joined(" ".join(row.target.text for row in found.rows if row.target))
        spellings = map(self._joined, accepted_spellings(self.lookout.terms[lock]))
        return max([exact, *(text.count(spelling) for spelling in spellings if len(spelling) > 1)])

    def _joined(self, text: str) -> str:
        """Korean spaces its compounds either way, but Min Su is not Minsu."""
        folded = fold(text, self._target)
        return folded if naming(self._target).cased else folded.replace(" ", "")
