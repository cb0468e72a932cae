"""The Hollywood page: 12 point at ten characters and six lines an inch."""

from collections.abc import Sequence
from dataclasses import replace

from translation.formats.typeset.fonts import HANGUL, Typeface
from translation.formats.typeset.layout import INCH, Layout
from translation.formats.typeset.pagination import Strand
from translation.formats.typeset.paragraphs import Column, Paragraph
from translation.languages.table import Language
from translation.screenplay.model import Block, Kind

_LETTER = INCH / 10
_NUMBER_WIDTH = 6 * _LETTER
_WIDEST_NUMBER = 10 * _LETTER


class Hollywood(Layout):
    leading = 12

    def __init__(self, paper: str, language: Language) -> None:
        super().__init__(paper, language)
        self.typeface = Typeface(12, 10.5)
        if language.layout == "korean":
            self.typeface = replace(self.typeface, spaces=HANGUL)
        self.title_typeface = self.typeface
        self.body = Column(1.5 * INCH, 7.5 * INCH)
        self.columns = {
            # Final Draft fits 61 letters into these six inches, and page counts follow from it.
            Kind.ACTION: self.body._replace(slack=_LETTER),
            Kind.CHARACTER: Column(3.5 * INCH, 7.25 * INCH),
            Kind.PARENTHETICAL: Column(3 * INCH, 5.5 * INCH, outdent=_LETTER),
            Kind.DIALOGUE: Column(2.5 * INCH, 6 * INCH),
            Kind.LYRIC: Column(2.5 * INCH, 6 * INCH),
            Kind.TRANSITION: Column(1.5 * INCH, 7.1 * INCH, "right"),
            Kind.CENTERED: self.body._replace(align="center"),
        }

    def heading(self, block: Block) -> Strand:
        heading = self.paragraph(block)
        heading.bookmark = f"{block.number} {block.text}".strip()
        if not block.number:
            return Strand([heading])
        width = self.typeface.width(block.number)
        if width > _WIDEST_NUMBER:
            return Strand([Paragraph(block.number, self.body, self.typeface, leads=True), heading])
        left, right = self.body.left, self.body.right + _LETTER
        heading.column = Column(left, right - width - 2 * _LETTER)
        margins = (
            Column(left - 1.5 * _LETTER - max(width, _NUMBER_WIDTH), left),
            Column(left, right, "right"),
        )
        numbers = [
            Paragraph(block.number, margin, self.typeface, leads=True, shares_row=True)
            for margin in margins
        ]
        return Strand([*numbers, heading])

    def speech(self, blocks: Sequence[Block]) -> Strand:
        lines = [self.paragraph(block) for block in blocks[1:]]
        return self.spoken(blocks[0], self.columns[Kind.CHARACTER], lines)

    def half_speech(self, blocks: Sequence[Block], half: Column) -> Strand:
        aside = Column(half.left + 4 * _LETTER, half.right - 2 * _LETTER, outdent=_LETTER)
        lines = [
            self.paragraph(block, aside if block.kind is Kind.PARENTHETICAL else half)
            for block in blocks[1:]
        ]
        return self.spoken(blocks[0], half._replace(left=half.left + 8 * _LETTER), lines)

    def space_between(self, before: Kind | None, after: Kind) -> int:
        return 2 if after is Kind.HEADING else 1

    def folio(self, number: int) -> tuple[Paragraph, float] | None:
        if number == 1:
            return None
        corner = Column(self.body.left, 7.25 * INCH, "right")
        return Paragraph(f"{number}.", corner, self.typeface), self.height - INCH / 2 - 9
