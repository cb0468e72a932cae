"""A PDF to a screenplay."""

from collections import Counter
from itertools import pairwise

from translation.errors import BadInput
from translation.formats.lines.interpreter import interpret
from translation.formats.lines.model import POINTS_PER_COLUMN, Break, Document, Line, Reading
from translation.formats.pdf_reading.columns import dual_dialogue, mark_speech_column
from translation.formats.pdf_reading.margins import strip_margins
from translation.formats.pdf_reading.pages import Page, load_pages
from translation.formats.pdf_reading.rows import Row, rows_of
from translation.formats.pdf_reading.watermarks import strip_watermarks
from translation.screenplay.model import Removed
from translation.screenplay.text import clean

_LEAST_WORDS = 8
"""A page with a picture and fewer words than this is a scan, perhaps with a stamp on it."""
_DOUBLE_SPACING = 2
_OFF_CENTRE = 6
_ASK = "Ask for the original file (Final Draft, Word or HWP), or run OCR on it first."


def read(data: bytes, *, prose: bool = False) -> Reading:
    pages = load_pages(data)
    removed = strip_watermarks(pages)
    rows = [rows_of(page) for page in pages]
    removed += strip_margins(pages, rows)
    if overprinted := sum(page.overprinted for page in pages):
        removed.append(Removed("letters drawn twice in one place", "", overprinted))
    source = clean("\n".join(page.source for page in pages))
    warnings = _check_for_text(pages, rows, source)

    everything = [row for page in rows for row in page]
    if not prose:
        mark_speech_column(everything)
    pitch = _line_pitch(rows)
    margin = _left_margin(everything)
    lines = [
        line
        for page, page_rows in zip(pages, rows, strict=True)
        for line in _lines(page, page_rows, pitch, margin, prose=prose)
    ]
    # The right margin is rarely wider than the left.
    measure = (pages[0].bounds[2] - max(margin - pages[0].bounds[0], 72)) / POINTS_PER_COLUMN
    return interpret(Document(lines, source, removed, warnings, measure), prose=prose)


def _check_for_text(pages: list[Page], rows: list[list[Row]], source: str) -> list[str]:
    scanned = [
        number
        for number, (page, page_rows) in enumerate(zip(pages, rows, strict=True), 1)
        if page.has_picture and sum(len(row.words) for row in page_rows) < _LEAST_WORDS
    ]
    if len(scanned) > len(pages) / 2:
        raise BadInput(f"The PDF is a scan: its pages are pictures, with no text in them. {_ASK}")
    if not any(rows):
        raise BadInput(f"The PDF has no text: it is empty, scanned, or drawn as outlines. {_ASK}")
    unmapped = sum(
        n for c, n in Counter(source).items() if c == "\ufffd" or "\ue000" <= c < "\uf900"
    )
    if unmapped > len(source) / 5:
        raise BadInput(f"The PDF's fonts do not say which letters they draw. {_ASK}")
    # A first page that is only a picture is a cover.
    listed = ", ".join(str(number) for number in scanned if number > 1)
    return [f"These pages are pictures, and any text in them was not read: {listed}."] * bool(
        listed
    )


def _line_pitch(rows: list[list[Row]]) -> float:
    """The distance between two lines with no space between them, in type sizes."""
    steps = Counter(
        round((above.baseline - below.baseline) / below.size, 1)
        for page in rows
        for above, below in pairwise(page)
    )
    common = [step for step, count in steps.items() if count >= steps.total() / 12 and step > 0.7]
    closest = min(common, default=1)
    # Where every paragraph is one line long, even the closest lines have space between them.
    return closest / 2 if closest >= _DOUBLE_SPACING and _is_spaced_out(rows) else closest


def _is_spaced_out(rows: list[list[Row]]) -> bool:
    """Whether the wide steps are between paragraphs, rather than double line spacing."""
    texts = [row.words[-1].text for page in rows for row in page]
    return sum(text[-1].islower() or text[-1] == "," for text in texts) < len(texts) / 5


def _left_margin(rows: list[Row]) -> float:
    lefts = Counter(round(row.left) for row in rows if len(row.tabs) <= 1)
    common = [left for left, count in lefts.items() if count >= lefts.total() / 12]
    return min(common or lefts or [72])


def _break(above: Row, below: Row, pitch: float) -> Break:
    step = (above.baseline - below.baseline) / max(above.size, below.size)
    lines = step / pitch
    return Break.LINE if lines < 1.25 else Break.SPACED if lines < 1.8 else Break.BLANK


def _lines(page: Page, rows: list[Row], pitch: float, margin: float, *, prose: bool) -> list[Line]:
    breaks = [Break.BLANK, *(_break(above, below, pitch) for above, below in pairwise(rows))]
    lines: list[Line] = []
    index = 0
    while index < len(rows):
        pair, count = ([], 0) if prose else dual_dialogue(rows, breaks, index, page.middle)
        if not pair:
            line = rows[index].line()
            line.before = breaks[index]
            if _is_centred(rows[index], page, margin):
                line.align = "center"
            pair, count = [line], 1
        lines += pair
        index += count
    for first in lines[:1]:
        first.opens_page = True
    return lines


def _is_centred(row: Row, page: Page, margin: float) -> bool:
    """Centred on the paper, or between the margins, of which the left may be the wider."""
    paper, right = page.middle, page.bounds[2]
    text = max((margin + right - 72) / 2, paper) if margin < paper / 2 else paper
    inset = row.left > min(margin, paper / 2) + 2 * row.size
    return inset and paper - _OFF_CENTRE <= (row.left + row.right) / 2 <= text + _OFF_CENTRE
