"""Putting rows on a ReportLab canvas."""

from dataclasses import replace
from math import atan2, degrees, hypot
from typing import Final

from reportlab.pdfgen.canvas import Canvas

from translation.formats.typeset.fonts import Run
from translation.formats.typeset.layout import INCH, Layout
from translation.formats.typeset.pagination import Page
from translation.formats.typeset.paragraphs import Column, Line, Paragraph

_SLANT = 0.2
_FILL: Final = 0
_FILL_AND_STROKE: Final = 2
_ASCENT = 0.8
_UNDERLINE = 2
_LARGEST_WATERMARK = 72


class Pen:
    """Writes lines into one text object, which keeps the page's stream short."""

    def __init__(self, canvas: Canvas, leading: float) -> None:
        self.canvas = canvas
        self.text = canvas.beginText()
        self.leading = leading
        self.font = ("", 0.0)
        self.next_line: tuple[float, float] | None = None

    def line(self, line: Line, y: float) -> None:
        paragraph, start, end = line
        x, scale = paragraph.place(start, end)
        for piece, styles in paragraph.pieces(start, end):
            left = x
            for run in paragraph.typeface.runs(piece, styles):
                self._run(run, x, y, scale)
                x += scale * paragraph.width(start, start + run.length)
                start += run.length
            if "underline" in styles:
                self.canvas.line(left, y - _UNDERLINE, x, y - _UNDERLINE)

    def _run(self, run: Run, x: float, y: float, scale: float) -> None:
        if self.font != (run.font, run.size):
            self.font = (run.font, run.size)
            self.text.setFont(*self.font, self.leading)
        if run.slanted or scale != 1:
            self.text.setTextTransform(scale, 0, _SLANT * run.slanted, 1, x, y)
            self.next_line = None
        else:
            # ReportLab is slow to format numbers, and most lines are right under the last.
            if self.next_line != (x, y):
                self.text.setTextOrigin(x, y)
            self.next_line = (x, y - self.leading)
        if run.thickened:
            self.text.setTextRenderMode(_FILL_AND_STROKE)
        self.text.textLine(run.text)
        if run.thickened:
            self.text.setTextRenderMode(_FILL)

    def lift(self) -> None:
        self.canvas.drawText(self.text)


def draw_page(canvas: Canvas, layout: Layout, page: Page, number: int | None) -> None:
    """Draw a page from the top down, so that text is selected in reading order."""
    canvas.setLineWidth(0.35)
    pen = Pen(canvas, layout.leading)
    margin = Column(layout.body.right + INCH / 4, layout.width)
    asterisk = Line(Paragraph("*", margin, layout.typeface), 0, 1)
    top = layout.height - INCH - _ASCENT * layout.typeface.size
    placed: list[tuple[Line, float]] = []
    for index, row in enumerate(page):
        if not row:
            continue
        y = top - index * layout.leading
        placed += [(line, y) for line in (sorted(row, key=_left_edge) if row[1:] else row)]
        if any(line.paragraph.revised for line in row):
            placed.append((asterisk, y))
        for line in row:
            if line.paragraph.bookmark and not line.start:
                key = f"{canvas.getPageNumber()}-{index}"
                canvas.bookmarkPage(key, fit="XYZ", top=y + 2 * layout.leading)
                canvas.addOutlineEntry(line.paragraph.bookmark, key)
    if number and (folio := layout.folio(number)):
        paragraph, y = folio
        placed.insert(0 if y > top else len(placed), (next(paragraph.lines()), y))
    for line, y in placed:
        pen.line(line, y)
    pen.lift()


def _left_edge(line: Line) -> float:
    return line.paragraph.place(line.start, line.end)[0]


def draw_watermark(canvas: Canvas, layout: Layout, text: str) -> None:
    """Draw faint text along the diagonal, as large as fits."""
    reach = 0.35 * hypot(layout.width, layout.height)
    unit = replace(layout.typeface, size=1, square_size=1)
    size = min(_LARGEST_WATERMARK, 2 * reach / max(unit.width(text), 1))
    typeface = replace(unit, size=size, square_size=size)
    paragraph = Paragraph(text, Column(-reach, reach, "center"), typeface)
    canvas.saveState()
    # An artifact is skipped by screen readers.
    canvas.addLiteral("/Artifact BMC")
    canvas.translate(layout.width / 2, layout.height / 2)
    canvas.rotate(degrees(atan2(layout.height, layout.width)))
    canvas.setFillGray(0.5, alpha=0.25)
    pen = Pen(canvas, layout.leading)
    pen.line(Line(paragraph, 0, len(text)), -size / 3)
    pen.lift()
    canvas.addLiteral("EMC")
    canvas.restoreState()
