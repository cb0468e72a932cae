"""A page's words in rows, as a reader sees them, whatever order they were drawn in."""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from translation.formats.lines.model import POINTS_PER_COLUMN, Line
from translation.formats.lines.paragraphs import Piece, join_pieces
from translation.formats.pdf_reading.pages import Page, Word
from translation.screenplay.emphasis import Style
from translation.screenplay.text import clean, columns

_STYLES: dict[str, Style] = {"b": "bold", "i": "italic", "u": "underline"}
_PLAIN = frozenset[Style]()
# Gaps, as shares of the type size.
_SPACE = 0.12
_SPACE_BETWEEN_SCRIPTS = 0.27
_UNDRAWN_SPACE = 0.5
_COLUMN_GAP = 1.5
_HORN = 0.08
"""How far the horn of these letters may reach into the space after them."""
_HORNED = frozenset("ươứừửữựớờởỡợƯƠỨỪỬỮỰỚỜỞỠỢ")
_SLANT = 0.2
"""The same for a letter that is slanted to fake italic."""
_NEARLY = 0.9
_REVISION_MARGIN = 100


@dataclass(slots=True, eq=False)
class Row:
    baseline: float
    size: float
    words: list[Word]
    revised: bool = False
    tabs: set[int] = field(default_factory=set)
    """The words that start a new column."""

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return self.line().text

    def gaps(self) -> list[float]:
        return [after.left - before.right for before, after in pairwise(self.words)]

    def only(self, words: list[Word]) -> "Row":
        return Row(self.baseline, self.size, words, self.revised)

    def line(self) -> Line:
        words = self.words
        joints = ["", *map(self._joint, range(1, len(words)))]
        if any(any(word.styles) for word in words):
            text, spans = join_pieces(_pieces(words, joints))
        else:
            parts = (joint + word.text for joint, word in zip(joints, words, strict=True))
            text, spans = clean("".join(parts)), ()
        return Line(
            text,
            spans,
            indent=self.left / POINTS_PER_COLUMN,
            end=self.right / POINTS_PER_COLUMN,
            ends_in_space=words[-1].spaced,
            revised=self.revised,
        )

    def _joint(self, index: int) -> str:
        if index in self.tabs:
            return "\t"
        before, after = self.words[index - 1], self.words[index]
        gap = (after.left - before.right) / self.size
        gap += _HORN if before.text[-1] in _HORNED else 0
        if before.spaced or gap <= _SPACE or gap > _UNDRAWN_SPACE:
            return " " if gap > _SPACE else ""
        # Word processors leave a little air between Hangul and digits or Latin letters.
        mixed = columns(before.text[-1]) != columns(after.text[0])
        if mixed and gap < _SPACE_BETWEEN_SCRIPTS:
            return ""
        gap += _SLANT if "i" in before.styles[-1] else 0
        return "" if gap * self.size < _NEARLY * self._drawn_space() else " "

    def _drawn_space(self) -> float:
        """How wide spaces are, if this row draws them. PDFium drops one that is drawn alone."""
        drawn = [gap for word, gap in zip(self.words, self.gaps(), strict=False) if word.spaced]
        mostly = len(self.words) > 4 and len(drawn) > 0.7 * (len(self.words) - 1)
        return median(drawn) if mostly else 0


def rows_of(page: Page) -> list[Row]:
    rows: list[Row] = []
    for run in sorted(page.runs, key=lambda run: -run.baseline):
        words = [word for word in run.words if word.text.isprintable() or clean(word.text).strip()]
        if not words:
            continue
        size = run.size or 1
        if rows and rows[-1].baseline - run.baseline < 0.45 * min(size, rows[-1].size):
            rows[-1].words += words
            rows[-1].size = max(size, rows[-1].size)
        else:
            rows.append(Row(run.baseline, size, words))
    for row in rows:
        row.words.sort(key=lambda word: word.left)
        last = row.words[-1]
        apart = len(row.words) == 1 or last.left - row.words[-2].right > row.size / 2
        if last.text == "*" and apart and page.bounds[2] - last.left < _REVISION_MARGIN:
            row.revised = True
            row.words.pop()
    rows = [row for row in rows if row.words]
    for row in rows:
        _underline(row, page)
        _mark_columns(row)
    return rows


def _mark_columns(row: Row) -> None:
    gaps = row.gaps()
    if gaps and max(gaps) > _COLUMN_GAP * row.size:
        # In justified text every space may be wide.
        usual = median(gaps) if len(gaps) > 4 else 0
        least = max(_COLUMN_GAP * row.size, 1.5 * usual)
        row.tabs = {index for index, gap in enumerate(gaps, 1) if gap > least}


def _underline(row: Row, page: Page) -> None:
    for left, bottom, right, top in page.rules:
        below = row.baseline - (bottom + top) / 2
        # A table's border runs on past the words.
        within = left > row.left - row.size / 2 and right < row.right + row.size
        if not (within and -0.05 * row.size < below < 0.3 * row.size):
            continue
        for index, word in enumerate(row.words):
            step = (word.right - word.left) / len(word.text)
            under = [left < word.left + (n + 0.5) * step < right for n in range(len(word.text))]
            if any(under):
                styles = word.styles * len(under) if len(word.styles) == 1 else word.styles
                marked = [style + "u" * hit for style, hit in zip(styles, under, strict=True)]
                row.words[index] = word._replace(styles=marked)


def _pieces(words: list[Word], joints: list[str]) -> list[Piece]:
    pieces: list[Piece] = []
    for joint, word in zip(joints, words, strict=True):
        texts = [word.text] if len(word.styles) == 1 else list(word.text)
        styles = [frozenset(_STYLES[code] for code in codes) for codes in word.styles]
        pieces.append((joint, pieces[-1][1] & styles[0] if pieces else _PLAIN))
        pieces += zip(texts, styles, strict=True)
    return pieces
