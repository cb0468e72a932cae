"""Words that nearly spell a locked name, where the source names that person."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from translation.languages.likeness import Likeness, bare, likeness
from translation.languages.naming import naming
from translation.languages.terms import fold, is_also_a_word, starts_sentence
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.locked import Term
from translation.screenplay.rows import Row
from translation.screenplay.sightings import Lookout, Sighting, Sightings, accepted_spellings

_WORD = re.compile(r"\w+(?:-\w+)*")


class Misspellings:
    def __init__(self, rows: Sequence[Row], lookout: Lookout) -> None:
        self._rows, self._lookout = rows, lookout
        self._facts = naming(lookout.target)
        self._everyday: dict[tuple[str, str], bool] = {}

    def of(self, lock: int, found: Sightings) -> Iterator[Fault]:
        term, language = self._lookout.terms[lock], self._lookout.target
        known = [*found.accepted, *found.unwanted]
        right = {fold(spelling, language) for spelling in accepted_spellings(term)}
        for row in found.rows:
            if not row.target or row.key in term.exceptions:
                continue
            reached = 0
            for start, end, alike in self._candidates(row.target.text, term):
                written = row.target.text[start:end]
                place = Sighting(lock, row, start, end, "", True)
                if start < reached or fold(written, language) in right:
                    continue
                if any(seen.covers(place) for seen in known) or self._is_another(written, found):
                    continue
                sure = self._certainty(place, written, alike)
                if sure is not None:
                    reached = end
                    yield Fault(Problem.MISSPELLED, term, row, sure, start, end)

    def _candidates(self, text: str, term: Term) -> Iterator[tuple[int, int, Likeness]]:
        words = list(_WORD.finditer(text))
        for spelling in accepted_spellings(term):
            count = len(re.split(r"[\s-]+", spelling))
            for index, first in enumerate(words):
                # Min Su is two words, and Minsu one.
                for last in reversed(words[index : index + count + self._facts.cased]):
                    end = self._name_end(text, first.start(), last.end(), spelling)
                    alike = end and likeness(text[first.start() : end], spelling)
                    if alike == "same name" or (alike and last is words[index : index + count][-1]):
                        yield first.start(), end, alike

    def _name_end(self, text: str, start: int, end: int, spelling: str) -> int:
        """Where a name that starts here would end, or 0 if these words cannot be one."""
        written = text[start:end]
        if self._facts.cased:
            last = written.split()[-1]
            return end if last[0].isupper() and re.fullmatch(r"[\w\s.-]+", written) else 0
        cut = start + len(spelling)
        if cut > end or " " in text[cut - 1 : end]:
            return 0
        attaches = self._facts.attaches
        return cut if cut == end or (attaches and attaches(text[cut - 1], text[cut:end])) else 0

    def _is_another(self, written: str, found: Sightings) -> bool:
        """Whether the source has this very word, and not as a lock's: someone else's name."""
        for row in found.rows:
            at = row.source.text.find(written)
            place = Sighting(0, row, at, at + len(written), "", True)
            mentions = (seen for named in found.named.values() for seen in named)
            if at >= 0 and not any(seen.covers(place) for seen in mentions):
                return True
        return False

    def _certainty(self, place: Sighting, written: str, alike: Likeness) -> bool | None:
        """True if it is surely the name misspelled, False if it may be, None if it is a word."""
        term, language = self._lookout.terms[place.lock], self._lookout.target
        is_word = is_also_a_word(written, language)
        if not self._facts.cased:
            if is_word:
                return None
            doubtful = is_also_a_word(term.target, language) or self._is_everyday(written, term)
            return alike == "same name" and not doubtful
        text = place.row.target.text if place.row.target else ""
        if not (starts_sentence(text, place.start) or text.isupper()):
            # Hùng and Hưng are two names, but neither is written where the source has the other.
            return alike == "same name" and written.lower() not in self._facts.always_capital
        if is_word or fold(written, language) in self._lower_case:
            return None
        # A syllable with other marks is another word. With none it is the name, stripped.
        other_marks = self._facts.syllabic and " " not in written and not written.isascii()
        return alike == "same name" and not other_marks

    def _is_everyday(self, written: str, term: Term) -> bool:
        """Whether most lines that have this word have no such name in their source."""
        if (written, term.source) not in self._everyday:
            name = bare(term.source)
            lines = [row for row in self._rows if row.target and written in row.target.text]
            naming_it = sum(name in bare(row.source.text) for row in lines)
            self._everyday[written, term.source] = 2 * naming_it < len(lines)
        return self._everyday[written, term.source]

    @cached_property
    def _lower_case(self) -> frozenset[str]:
        text = " ".join(row.target.text for row in self._rows if row.target)
        words = (word for word in set(_WORD.findall(text)) if word.islower())
        return frozenset(fold(word, self._lookout.target) for word in words)
