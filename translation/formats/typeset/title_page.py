"""The title page: title and credits in the middle, and the rest at the foot."""

from collections.abc import Sequence

from translation.formats.fountain.title_fields import is_centred, printed
from translation.formats.typeset.layout import INCH, Layout
from translation.formats.typeset.pagination import Page, Strand, Unit, paginate
from translation.formats.typeset.paragraphs import Column, Paragraph, Row
from translation.screenplay.model import Block


def title_pages(fields: Sequence[Block], layout: Layout) -> list[Page]:
    """One page, unless there are no fields or they are too long for one."""
    fields = [printed(block) for block in fields if block.text]
    middle = _units([block for block in fields if is_centred(block)], layout)
    foot = _units([block for block in fields if not is_centred(block)], layout)
    upper, lower = _rows(middle, layout), _rows(foot, layout)
    spare = layout.rows - len(upper) - len(lower)
    if spare < 1 or not fields:
        return paginate([*middle, *foot], layout.rows)
    above = min(layout.rows // 3, spare // 2)
    return [[*[()] * above, *upper, *[()] * (spare - above), *lower]]


def _rows(units: list[Unit], layout: Layout) -> list[Row]:
    pages = paginate(units, 2 * layout.rows)
    return [row for page in pages for row in page]


def _units(fields: Sequence[Block], layout: Layout) -> list[Unit]:
    units = []
    space = 0
    for block in fields:
        column = Column(layout.body.left, layout.width - layout.body.left)
        paragraph = Paragraph(block.text, column, layout.typeface, block.spans)
        if is_centred(block):
            paragraph.column = Column(1.25 * INCH, layout.width - 1.25 * INCH, "center")
        if block.is_title:
            paragraph.typeface, paragraph.style = layout.title_typeface, frozenset({"bold"})
        units.append(Unit((Strand([paragraph]),), 3 if block.label == "Source" else space or 1))
        space = 3 if block.is_title else 1
    return units
