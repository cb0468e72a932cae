"""The line spacing and margins that a PDF's rows were set to."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from translation.formats.lines.model import Break
from translation.formats.pdf_reading.pages import Page
from translation.formats.pdf_reading.rows import Row

_INCH = 72
_COMMON = 1 / 12
_DOUBLE_SPACING = 2
_OFF_CENTRE = 6
_HOLLYWOOD_WIDTH = 6 * _INCH


@dataclass(frozen=True)
class Grid:
    pitch: float
    """The distance between two lines with no space between them, in type sizes."""
    margin: float
    edges: frozenset[int]
    """Where rows of many lengths start, which shows that they are not centred."""

    @classmethod
    def of(cls, pages: list[list[Row]]) -> "Grid":
        rows = [row for page in pages for row in page]
        lefts = Counter(round(row.left) for row in rows if len(row.tabs) <= 1)
        common = [left for left, count in lefts.items() if count >= _COMMON * lefts.total()]
        lengths: defaultdict[int, set[int]] = defaultdict(set)
        for row in rows:
            lengths[round(row.left)].add(round(row.right / row.size))
        edges = frozenset(left for left, ends in lengths.items() if len(ends) > 3)
        return cls(_pitch(pages), min(common or lefts or [_INCH]), edges)

    def between(self, above: Row, below: Row) -> Break:
        lines = (above.baseline - below.baseline) / max(above.size, below.size) / self.pitch
        return Break.LINE if lines < 1.25 else Break.SPACED if lines < 1.8 else Break.BLANK

    def right_margin(self, page: Page) -> float:
        """The least that it can be: it is rarely wider than the left."""
        return page.bounds[2] - max(self.margin - page.bounds[0], _INCH)

    def centres_all(self, paragraph: list[Row], page: Page) -> bool:
        """Whether rows are centred so exactly that it does not matter where they start."""
        middles = (page.middle, self.margin + _HOLLYWOOD_WIDTH / 2)
        ragged = len(paragraph) == 1 or len({round(row.left) for row in paragraph}) > 1
        inset = any(row.left > self.margin + 2 * row.size and not row.tabs for row in paragraph)
        exact = any(
            all(abs((row.left + row.right) / 2 - middle) < 1 for row in paragraph)
            for middle in middles
        )
        return ragged and inset and exact

    def centres(self, row: Row, page: Page) -> bool:
        """On the paper, or between the margins, of which the left may be the wider."""
        margin = min(self.margin, page.middle / 2)
        if row.left < margin + 2 * row.size or round(row.left) in self.edges:
            return False
        furthest = max((margin + page.bounds[2] - _INCH) / 2, page.middle)
        return page.middle - _OFF_CENTRE <= (row.left + row.right) / 2 <= furthest + _OFF_CENTRE


def _pitch(pages: list[list[Row]]) -> float:
    steps = Counter(
        round((above.baseline - below.baseline) / below.size, 1)
        for page in pages
        for above, below in pairwise(page)
    )
    common = [s for s, count in steps.items() if count >= _COMMON * steps.total() and s > 0.7]
    closest = min(common, default=1)
    if closest < _DOUBLE_SPACING:
        return closest
    # Either the lines are double-spaced, or every paragraph is one line long.
    endings = [row.words[-1].text[-1] for page in pages for row in page[:-1]]
    wrapped = sum(ending.islower() or ending == "," for ending in endings) > len(endings) / 5
    return closest if wrapped else closest / 2
