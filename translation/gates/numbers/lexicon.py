"""A language's numerals, compiled for searching lower-case text."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import groupby

from translation.languages.numerals.table import Numerals, counted, hints, named
from translation.languages.numerals.units import SIGNS, SYMBOLS, Unit

# A longer string of digits is read in pieces, which keeps the arithmetic cheap.
DIGITS = r"\d{1,18}(?:[.,]\d{1,18}){0,6}"
_LETTER = r"[^\W\d_]"
_SIGN = "[$£€₩¥]"
_LOOK_BEHIND = 16
_INTERNATIONAL = {
    **named(counted("ii iii iv", 2) | counted("vii viii ix", 7), None, sure=False),
    **named(counted("xi xii xiii xiv xv xvi xvii xviii xix xx xxi", 11), None, sure=False),
    **hints("24/7|24/24", 24, 7),
    **hints("½", Fraction(1, 2)),
    **hints("¼", Fraction(1, 4)),
    **hints("¾", Fraction(3, 4)),
}


class Lexicon:
    def __init__(self, table: Numerals) -> None:
        self.table = table
        self.fixed = {**_INTERNATIONAL, **table.fixed}
        self.after = _by_spelling(table.after, SYMBOLS, SIGNS)
        self.before = _by_spelling(table.before, SIGNS)
        ending = f"(?:{table.endings}){{0,4}}" if table.endings else ""
        edge = rf"(?={ending}(?!{_LETTER}))"
        words = _any_of([*table.words, *table.ordinals, *table.scales])
        word = words if table.glued else words + edge
        fixed = rf"(?<![\d/]){_any_of(self.fixed)}{edge}(?!(?<=\d)[\d/])"
        not_number = f"(?:{table.not_numbers})(?!{_LETTER})"
        unit = _any_of(self.after)
        to_unit, is_unit = f"(?:{table.infix})?", rf"(?!{table.not_units}|{_SIGN}\d)"
        signs = _any_of(sign for sign in self.after if not sign[-1].isalpha())

        self.edge = re.compile(edge)
        self.ending = re.compile(table.endings or "(?!)")
        starts = f"(?P<skip>{not_number})|(?P<fixed>{fixed})|(?P<code>(?:{table.code}){edge})"
        self.start = re.compile(rf"(?<!{_LETTER})(?:{starts}|{word})|\d")
        # A look-alike is a word of its own: 구조 is a rescue, but 사십구조 is a number.
        self.atom = re.compile(rf"(?P<digits>{DIGITS})|(?!(?<!\w){not_number}){word}")
        self.gap = re.compile(f"(?P<connector>{table.connector})|[ -]?")
        self.half = re.compile(f"(?:{table.half}){edge}| ?½")
        self.abbreviation = re.compile(f"({_any_of(table.abbreviations)})(?!{_LETTER})")
        # Straight after digits, a counter is one whatever else is attached to it.
        self.attached_unit = re.compile(f"{to_unit}{is_unit}({unit})(?![a-zà-ỹ])")
        self.unit = re.compile(rf"{to_unit}[ -]?{is_unit}({unit}{edge}|{signs}(?!\d))")
        self.idiom = re.compile(rf"(?<!\w)(?:{table.idioms})")
        self.pronoun = re.compile(table.pronouns)
        self.confirms = re.compile(table.confirms)
        self.roughly_after = re.compile(table.roughly_after)
        self._prefix = re.compile(rf"(?<!{_LETTER})({_any_of(self.before)}) ?\Z|({_SIGN}) ?\Z")
        self._school = re.compile(rf"(?<!{_LETTER})({_any_of(table.school_years)}) ?\Z")
        self._vague = re.compile(rf"(?<!{_LETTER})(?:{table.vague})[ -]\Z")
        self._roughly = re.compile(rf"(?<!{_LETTER})(?:{table.roughly}) \W?\Z")

    def prefix(self, text: str, start: int) -> tuple[int, tuple[Unit, ...]]:
        """Where a number starts with the unit before it, and what that unit may be."""
        found = _behind(self._prefix, text, start)
        return (found.start(), self.before[found[1] or found[2]]) if found else (start, ())

    def earlier_school_years(self, text: str, start: int) -> int:
        found = _behind(self._school, text, start)
        return self.table.school_years[found[1]] if found else 0

    def is_vague(self, text: str, start: int) -> bool:
        return bool(_behind(self._vague, text, start))

    def is_rounded(self, text: str, start: int, end: int) -> bool:
        return bool(_behind(self._roughly, text, start) or self.roughly_after.match(text, end))


@cache
def lexicon_for(table: Numerals) -> Lexicon:
    return Lexicon(table)


def _behind(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, position - _LOOK_BEHIND), position)


def _by_spelling(*tables: Mapping[Unit, str]) -> dict[str, tuple[Unit, ...]]:
    units: dict[str, tuple[Unit, ...]] = {}
    for table in tables:
        for unit, spellings in table.items():
            for spelling in spellings.split("|"):
                units[spelling] = (*units.get(spelling, ()), unit)
    return units


def _any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest word. Grouping by first letter makes a miss quick."""
    branches = (
        f"{re.escape(first)}(?:{'|'.join(re.escape(word[1:]) for word in group)})"
        for first, group in groupby(
            sorted(set(words), key=lambda word: (word[0], -len(word), word)), lambda word: word[0]
        )
    )
    return f"(?:{'|'.join(branches) or '(?!)'})"
