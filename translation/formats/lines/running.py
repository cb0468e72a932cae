"""Running headers and footers in plain text, which has no margins to show them."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

from translation.formats.lines import shapes
from translation.formats.lines.model import Break, Line
from translation.screenplay.headings import recognise, split_bare_number

_DIGITS = re.compile(r"\d+")
_COUNTER = re.compile(r"(?:\t| {3}|\b(?:page|trang|p\.) ?)(\d{1,4})\.?(?: ?(?:/|of) ?\d+)?$", re.I)
_LONGEST = 150
_MOST_ROWS = 2
_SHORTEST_PAGE = 12
_MOST_PAGES = 0.6


def find_running(lines: list[Line], folios: Collection[int]) -> dict[int, str]:
    """Lines that recur where pages turn and seldom elsewhere. `folios` are the page numbers."""
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if index not in folios and len(line.text) <= _LONGEST:
            alike[_DIGITS.sub("0", " ".join(line.text.split()))].append(index)
    groups = [group for group in alike.values() if len(group) > 1]
    found = {i: "header" for group in groups if _counts_pages(lines, group) for i in group}

    # The first page's header often has no number.
    if any(_COUNTER.sub("", lines[index].text).split() == lines[0].text.split() for index in found):
        found[0] = "header"

    marks = {*folios, *found}
    turns = _turns(lines, marks)
    edges = {
        index: side
        for turn in turns
        for side, step in (("footer", -1), ("header", 1))
        for index in _outer_lines(lines, turn - (step < 0), step, marks)
    }
    middle = range(_MOST_ROWS, len(lines) - _MOST_ROWS)
    for group in groups:
        outer = [index for index in group if index in edges]
        # The first page's header and the last page's footer stand beside no turn.
        ends = [index for index in group if index not in edges and index not in middle]
        inner = len(group) - len(outer) - len(ends)
        recurs = outer and len(outer) >= _MOST_PAGES * len(turns) and inner <= len(outer) / 5
        if recurs and not _is_script(lines[group[0]].text):
            found |= dict.fromkeys(outer + ends, edges[outer[0]])
    return found


def _turns(lines: list[Line], marks: Collection[int]) -> list[int]:
    """Where pages turn: at form feeds, or in text that has lost them, at the page numbers."""
    feeds = [index for index, line in enumerate(lines) if index and line.opens_page]
    return feeds or sorted(marks)


def _outer_lines(lines: list[Line], start: int, step: int, marks: Collection[int]) -> list[int]:
    """The paragraph at a page's edge, if it is short and a blank line sets it apart."""
    reach = range(start, start + step * (_MOST_ROWS + 1), step)
    outer: list[int] = []
    for index in (i for i in reach if 0 <= i < len(lines)):
        outer += [] if index in marks else [index]
        lower = index + (step > 0)
        if outer and (lower == len(lines) or lines[lower].before is Break.BLANK):
            return outer
    return []


def _counts_pages(lines: list[Line], group: list[int]) -> bool:
    """Whether the same words end in a number that goes up by one, a page's length apart."""
    counters = [_COUNTER.search(lines[index].text) for index in group]
    numbers = [int(counter[1]) for counter in counters if counter]
    return (
        len(numbers) == len(group)
        and all(after == before + 1 for before, after in pairwise(numbers))
        and group[-1] - group[0] >= _SHORTEST_PAGE * (len(group) - 1)
        and (len(group) > 2 or all(lines[index].opens_page for index in group if index))
        and not _is_script(lines[group[0]].text)
    )


def _is_script(text: str) -> bool:
    """Headings, transitions and MORE often meet a page's edge, and are read elsewhere."""
    numbered = split_bare_number(text)[0] and not _COUNTER.search(text)
    marks = shapes.is_more(text) or shapes.is_continued_mark(text) or shapes.is_transition(text)
    return bool(recognise(text) or numbered or marks)
