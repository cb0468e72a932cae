"""Text measured for a column, and broken into lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from translation.formats.typeset.fonts import Typeface
from translation.screenplay import emphasis
from translation.screenplay.emphasis import Spans, Style

# Cousine is a hair over ten letters an inch wide, which must not cost a line its last letter.
_ROUNDING = 0.25
_GAP = re.compile(r"[ \t]*\n?")
_SENTENCE_END = re.compile(
    r"""(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)[.!?…。]["'”’)\]]{0,3}(?=\s)"""
)


class Column(NamedTuple):
    """Edges in points from the left of the page."""

    left: float
    right: float
    align: Literal["left", "center", "right"] = "left"
    outdent: float = 0
    """How far the first line starts to the left of the others."""
    slack: float = 0
    """How much longer a line may be, to be squeezed into the column when it is drawn."""


@dataclass(eq=False)
class Paragraph:
    text: str
    column: Column
    typeface: Typeface
    spans: Spans = ()
    style: frozenset[Style] = frozenset()
    """What the layout adds to the text's own emphasis."""
    revised: bool = False
    leads: bool = False
    """Whether it introduces the next paragraph, and so must not end a page."""
    shares_row: bool = False
    """Whether this is one short line that stands beside the next paragraph's first."""
    bookmark: str = ""

    def lines(self, start: int = 0, stop: int | None = None) -> Iterator["Line"]:
        """Break between words, and inside a word only when it is wider than the column.

        Lazy, so that a page of a very long speech costs a page's work.
        """
        text, edges = self.text, self._edges
        stop = len(text) if stop is None else stop
        while start < stop:
            room = self.column.right - self._left(start) + self.column.slack + _ROUNDING
            end = min(max(bisect_right(edges, edges[start] + room) - 1, start + 1), stop)
            if (forced := text.find("\n", start, end + 1)) >= 0:
                end = forced
            elif end < stop:
                space = max(text.rfind(" ", start, end + 1), text.rfind("\t", start, end + 1))
                end = space if space > start else end
            yield Line(self, start, start + len(text[start:end].rstrip()))
            start = self.after_gap(end)

    def after_gap(self, offset: int) -> int:
        """Where the next line starts when one ends at `offset`."""
        gap = _GAP.match(self.text, offset)
        return gap.end() if gap else offset

    def width(self, start: int, end: int) -> float:
        return self._edges[end] - self._edges[start]

    def place(self, start: int, end: int) -> tuple[float, float]:
        """A line's left edge, and the share of its natural width that it is drawn at."""
        left, width = self._left(start), self.width(start, end)
        spare = self.column.right - left - width
        if spare < -_ROUNDING:
            return left, 1 + spare / width
        return left + spare * {"left": 0, "center": 0.5, "right": 1}[self.column.align], 1

    def pieces(self, start: int, end: int) -> Iterator[tuple[str, frozenset[Style]]]:
        """Cut a stretch of the text where its style changes."""
        if not self.spans:
            yield self.text[start:end], self.style
            return
        ends, styles = self._styles
        index = bisect_right(ends, start)
        while start < end:
            yield self.text[start : min(end, ends[index])], styles[index]
            start, index = ends[index], index + 1

    def _left(self, start: int) -> float:
        return self.column.left - (0 if start else self.column.outdent)

    @cached_property
    def _edges(self) -> Sequence[float]:
        return self.typeface.edges(self.text)

    @cached_property
    def _styles(self) -> tuple[list[int], list[frozenset[Style]]]:
        runs = list(emphasis.runs(self.text, self.spans))
        ends = list(accumulate(len(piece) for piece, _ in runs))
        return ends, [styles | self.style for _, styles in runs]


class Line(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int

    def sentence_ends(self) -> list[int]:
        """Offsets in this line where a sentence or the paragraph ends, or the writer broke it."""
        text = self.paragraph.text
        ends = [match.end() for match in _SENTENCE_END.finditer(text, self.start, self.end + 1)]
        following = self.paragraph.after_gap(self.end)
        if following == len(text) or text[following - 1] == "\n":
            ends.append(self.end)
        return ends


Row = tuple[Line, ...]
"""What is drawn on one baseline. An empty row is a blank line."""
