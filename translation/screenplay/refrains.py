"""Whether a speech words a refrain as it is locked."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from translation.languages.table import Language
from translation.languages.terms import fold
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.locked import Term
from translation.screenplay.model import Kind
from translation.screenplay.rows import Row
from translation.screenplay.sightings import Sighting, accepted_spellings

_SENTENCE = re.compile(r"[^\s.!?…][^.!?…\n]*[.!?…]*")
_OPENS = re.compile(r"(?:^|[^\w\s])\s*$|\n[^\S\n]*$")
_CLOSES = re.compile(r" *(?:$|[^\w\s'’]|\n)")
_WORDS_THAT_NEVER_MEET_BY_CHANCE = 5


def altered_refrain(
    term: Term, mentions: Sequence[Sighting], rows: Sequence[Row], language: Language
) -> Fault | None:
    """Punctuation, spacing and case are the translator's own. The words are not."""
    in_aside = mentions[0].row.source.kind is Kind.PARENTHETICAL
    lines = [row for row in rows if in_aside or row.source.kind is not Kind.PARENTHETICAL]
    said = _letters(" ".join(row.target.text for row in lines if row.target), language)
    wordings = [_letters(spelling, language) for spelling in accepted_spellings(term)]
    times = len(re.findall("|".join(filter(None, wordings)), said))
    if times >= len(mentions):
        return None
    sentences = [
        (row, sentence)
        for row in lines
        if row.target and row.key not in term.exceptions
        for sentence in _SENTENCE.finditer(row.target.text)
        if not any(wording in _letters(sentence[0], language) for wording in wordings)
    ]
    # A refrain that is sung twice may be sung once in translation.
    sure = not times and any(map(_is_the_refrain, mentions))
    if not sentences:
        return None if times else Fault(Problem.REFRAIN, term, mentions[0].row, sure)
    row, nearest = max(
        sentences,
        key=lambda found: SequenceMatcher(None, wordings[0], found[1][0].lower()).ratio(),
    )
    return Fault(Problem.REFRAIN, term, row, sure, *nearest.span())


def _letters(text: str, language: Language) -> str:
    return "".join(filter(str.isalnum, fold(text, language)))


def _is_the_refrain(mention: Sighting) -> bool:
    """A few words inside a longer sentence ("he is not yet here") may only coincide with it."""
    text = mention.row.source.text
    if len(text[mention.start : mention.end].split()) >= _WORDS_THAT_NEVER_MEET_BY_CHANCE:
        return not mention.tail
    return bool(_OPENS.search(text, 0, mention.start) and _CLOSES.match(text, mention.end))
