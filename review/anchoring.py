"""Where a quote is in a text, and where it went in the next version.

Matching is exact. A fuzzy match would sometimes highlight words that the reviewer never
meant, and a note that is honestly "not found" does less harm than one in the wrong place.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from review.diff import edits
from translation.screenplay.text import clean

Texts = Mapping[int, str]
"""Visible text by block key, in reading order."""


class Range(NamedTuple):
    """From an offset in one block to an offset in the same or a later one, in code points."""

    start_key: int
    start: int
    end_key: int
    end: int


def trim(quote: str) -> str:
    return clean(quote).strip()


def locate(section: Texts, quote: str, block: int | None = None, offset: int = 0) -> Range | None:
    """Find a quote: in the named block from `offset` on, or else anywhere in the section.

    A line break in the quote stands for a line break in a block or the end of one.
    """
    lines = [re.escape(line.strip()) for line in trim(quote).split("\n") if line.strip()]
    if not lines:
        return None
    pattern = re.compile(r"[ \t]*\n\s*".join(lines))
    keys = list(section)
    starts = [0, *accumulate(len(text) + 1 for text in section.values())]
    joined = "\n".join(section.values())

    match = None
    if block is not None and block in section:
        index = keys.index(block)
        candidates = (pattern.search(joined, starts[index] + skip) for skip in (offset, 0))
        match = next((m for m in candidates if m and m.start() < starts[index + 1]), None)
    match = match or pattern.search(joined)
    if not match:
        return None
    first, last = (bisect_right(starts, at) - 1 for at in (match.start(), match.end() - 1))
    return Range(keys[first], match.start() - starts[first], keys[last], match.end() - starts[last])


def pieces(where: Range, texts: Texts) -> Iterator[tuple[int, int, int]]:
    """A range as (key, start, end) for each block that it touches."""
    keys = [where.start_key]
    if where.end_key != where.start_key:
        order = list(texts)
        keys = order[order.index(where.start_key) : order.index(where.end_key) + 1]
    for key in keys:
        start = where.start if key == where.start_key else 0
        yield key, start, where.end if key == where.end_key else len(texts[key])


def follow(where: Range, old: Texts, new: Texts) -> Range | None:
    """The same words in the new text, or None if any of them changed.

    Offsets move with the edits, so a note never jumps to another occurrence of its quote.
    """
    shifts = []
    for key, start, end in pieces(where, old):
        changes = edits(old[key], new.get(key, ""))
        if any(edit.start < end and edit.end > start for edit in changes):
            return None
        shifts.append(sum(edit.growth for edit in changes if edit.end <= start))
    return where._replace(start=where.start + shifts[0], end=where.end + shifts[-1])


def was_edited(where: Range, old: Texts, new: Texts) -> bool:
    """Whether the quoted words changed, or words were added or cut right beside them."""
    return any(
        edit.start <= end + 1 and edit.end >= start - 1
        for key, start, end in pieces(where, old)
        for edit in edits(old[key], new.get(key, ""))
    )
