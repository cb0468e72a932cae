"""Telling the line breaks that the page made from those that the writer typed."""

import re
from collections import defaultdict
from itertools import pairwise

from translation.formats.lines import shapes
from translation.formats.lines.model import NEAR, Break, Line
from translation.languages import LANGUAGES
from translation.screenplay.text import columns

_NARROWEST_COLUMN = 28
_SLACK = 3
"""Columns that the margin may fall short by: a space or two, and a guessed word's width."""
_WORD = re.compile(r"\w+")
_ENDINGS = {ending for language in LANGUAGES.values() for ending in language.word_endings}


def mark_wraps(lines: list[Line], measure: float) -> None:
    """A line wrapped if the next one's first word had no room on it."""
    limits = _right_limits(lines, measure)
    wraps = [
        (above, below)
        for above, below in pairwise(lines)
        if _wraps(above, below, limits[round(above.indent)], measure)
    ]
    # Some programs draw the space at which they wrapped. Then its absence means something.
    after_wide = [above.ends_in_space for above, _ in wraps if _is_wide(above.text[-1])]
    draws_spaces = sum(after_wide) > len(after_wide) / 10
    words = {word for line in lines if not line.text.isascii() for word in _WORD.findall(line.text)}
    for above, below in wraps:
        below.before = Break.WRAP
        last, first = above.text[-1], below.text[0]
        if last.isalnum() and (_is_wide(last) or _is_wide(first)) and not above.ends_in_space:
            room = limits[round(above.indent)] - above.end
            below.inside_word = room < _SLACK and (draws_spaces or _is_cut(above, below, words))
        else:
            below.inside_word = bool(re.search(r"\w-$", above.text[-2:]))


def _right_limits(lines: list[Line], measure: float) -> dict[int, float]:
    """For each indent, how far to the right its lines can reach."""
    ends: defaultdict[int, list[float]] = defaultdict(list)
    for line in lines:
        if not line.number:
            ends[round(line.indent)].append(line.end)
    margin = min((line.indent for line in lines), default=0)
    limits = {}
    for indent in {round(line.indent) for line in lines}:
        # The very longest few may be set differently, as a title or a table is.
        longest = sorted(ends[indent], reverse=True)
        reach = longest[len(longest) // 50] if longest else 0
        least = measure if indent <= margin + NEAR else min(indent + _NARROWEST_COLUMN, measure)
        limits[indent] = max(reach, least)
    return limits


def _wraps(above: Line, below: Line, limit: float, measure: float) -> bool:
    if above.number or below.number or (below.before > Break.LINE and not below.opens_page):
        return False
    unfinished = not shapes.ends_sentence(above.text)
    if below.opens_page and not unfinished:
        return False
    word = below.text.split(maxsplit=1)[0]
    width = (below.end - below.indent) * columns(word) / columns(below.text)
    reach = above.end + width + _SLACK
    if _has_name_column(below):
        return False
    if _has_name_column(above):
        return reach > limit and (below.indent > above.indent + NEAR or unfinished)
    if below.is_at(above.indent):
        in_lower_case = word[0].islower() and len(above.text) > _NARROWEST_COLUMN / 2
        nearly_full = reach - above.indent > 0.8 * (limit - above.indent)
        return reach > limit or (unfinished and (in_lower_case or nearly_full))
    # A first-line or hanging indent.
    is_long = above.end - above.indent > _NARROWEST_COLUMN
    return unfinished and is_long and above.align == "left" and reach > max(limit, measure)


def _has_name_column(line: Line) -> bool:
    speech = shapes.inline_speech(line.text) if "\t" in line.text else None
    return speech is not None and speech.separator == "tab"


def _is_wide(character: str) -> bool:
    return character.isalpha() and columns(character) == 2


def _is_cut(above: Line, below: Line, words: set[str]) -> bool:
    """Whether the halves make a word that is used elsewhere, or the second cannot stand alone."""
    head, tail = _WORD.findall(above.text)[-1], _WORD.match(below.text)
    return bool(tail and (head + tail[0] in words or tail[0] in _ENDINGS))
