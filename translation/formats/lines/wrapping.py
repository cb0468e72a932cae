"""Telling the line breaks that the page made from those that the writer typed."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from translation.formats.lines import shapes
from translation.formats.lines.model import NEAR, Break, Line
from translation.languages import LANGUAGES
from translation.screenplay.text import columns

_NARROWEST_COLUMN = 28
_SLACK = 3
"""Columns that the margin may fall short by: a space or two, and a guessed word's width."""
_WORD = re.compile(r"\w+")
_ENDINGS = tuple(ending for language in LANGUAGES.values() for ending in language.word_endings)
_RAGGED_SELDOM = 0.1
_CUT_OFTEN = 0.15
"""Where lines wrap between words, fewer of them than this look cut by chance."""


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
    full, ragged = [], 0
    for above, below in wraps:
        below.before = Break.WRAP
        last, first = above.text[-1], below.text[0]
        if not last.isalnum() or not (_is_wide(last) or _is_wide(first)) or above.ends_in_space:
            below.inside_word = bool(re.search(r"\w-$", above.text[-2:]))
        elif limits[round(above.indent)] - above.end < _SLACK:
            below.inside_word = draws_spaces
            full.append((above, below))
        else:
            ragged += 1
    # A program that wraps at any syllable leaves no line with room for another.
    if full and not draws_spaces and ragged <= _RAGGED_SELDOM * len(full):
        _guess_cut_words(full, lines)


def _guess_cut_words(wraps: list[tuple[Line, Line]], lines: list[Line]) -> None:
    """Join the halves of words, if the file shows that it wraps at any syllable."""
    words: Counter[str] = Counter()
    for line in lines:
        words.update(_WORD.findall(line.text))
    halves = [
        (_WORD.findall(above.text)[-1], tail[0], below)
        for above, below in wraps
        if (tail := _WORD.match(below.text))
    ]
    words.subtract(half for head, tail, _ in halves for half in (head, tail))
    # The halves make a word that is used elsewhere, or the second cannot stand alone.
    proven = [words[head + tail] > 0 or tail in _ENDINGS for head, tail, _ in halves]
    # A syllable that stands alone nowhere else is half a proof: it may be a rare short word.
    strays = sum(
        not is_cut and len(head) == 1 and _is_wide(head) and not words[head]
        for (head, _, _), is_cut in zip(halves, proven, strict=True)
    )
    if sum(proven) + strays // 2 < _CUT_OFTEN * len(halves):
        return
    for (head, _, below), is_cut in zip(halves, proven, strict=True):
        whole = words[head] > 0 or head[1:].endswith(_ENDINGS) or shapes.ends_in_particle(head[1:])
        below.inside_word = is_cut or not whole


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
        # With the blank line between them lost, a shot in capitals may end the page above.
        in_lower_case &= not (below.opens_page and above.text.isupper())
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
