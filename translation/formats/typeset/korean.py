"""The Korean page: 11 point at 160%, with a name and its speech on one line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from translation.formats.typeset.fonts import HANGUL, Typeface
from translation.formats.typeset.layout import INCH, Layout
from translation.formats.typeset.pagination import Strand, Unit
from translation.formats.typeset.paragraphs import Column, Paragraph
from translation.languages.table import Language
from translation.screenplay import emphasis
from translation.screenplay.model import Block, Kind

_EM = 11
_NAME_GAP = 2 * _EM
_NARROWEST_NAMES, _WIDEST_NAMES = 5 * _EM, 10 * _EM


class Korean(Layout):
    leading = 1.6 * _EM

    def __init__(self, paper: str, language: Language) -> None:
        super().__init__(paper, language)
        self.typeface = Typeface(_EM, _EM)
        if language.layout == "korean":
            self.typeface = replace(self.typeface, spaces=HANGUL)
        self.title_typeface = replace(self.typeface, size=17, square_size=17)
        self.body = Column(1.1 * INCH, self.width - 1.1 * INCH)
        self.columns = {
            Kind.TRANSITION: self.body._replace(align="right"),
            Kind.CENTERED: self.body._replace(align="center"),
        }
        self._names: float = _NARROWEST_NAMES

    def units(self, blocks: Sequence[Block]) -> Iterator[Unit]:
        """Speeches start at one edge throughout, set by the widest cue of ordinary length."""
        cues = {block.text + block.suffix for block in blocks if block.kind is Kind.CHARACTER}
        fitting = [width for width in map(self.typeface.width, cues) if width <= _WIDEST_NAMES]
        self._names = max([_NARROWEST_NAMES, *fitting])
        speech = self.body._replace(left=self.body.left + self._names + _NAME_GAP)
        self.columns |= dict.fromkeys((Kind.PARENTHETICAL, Kind.DIALOGUE, Kind.LYRIC), speech)
        return super().units(blocks)

    def heading(self, block: Block) -> Strand:
        if block.number:
            block = _joined([Block(Kind.HEADING, f"S#{block.number}."), block])
        heading = self.paragraph(block)
        return Strand([replace(heading, style=frozenset({"bold"}), bookmark=block.text)])

    def speech(self, blocks: Sequence[Block]) -> Strand:
        strand = self.spoken(blocks[0], self.body, self._lines(blocks[1:], None))
        for cue in filter(None, (strand.paragraphs[0], strand.continued)):
            cue.shares_row = self.typeface.width(cue.text) <= self._names
        if strand.more:
            strand.more.column = self.columns[Kind.DIALOGUE]
        return strand

    def half_speech(self, blocks: Sequence[Block], half: Column) -> Strand:
        lines = self._lines(blocks[1:], half._replace(left=half.left + 2 * _EM))
        return self.spoken(blocks[0], half, lines)

    def _lines(self, blocks: Sequence[Block], column: Column | None) -> list[Paragraph]:
        """Directions sit inside the line. Song starts a line, as does a new paragraph of speech."""
        groups: list[list[Block]] = []
        for block in blocks:
            kinds = {block.kind, groups[-1][-1].kind} if groups else set()
            if Kind.PARENTHETICAL in kinds and Kind.LYRIC not in kinds:
                groups[-1].append(block)
            else:
                groups.append([block])
        return [self.paragraph(_joined(group), column) for group in groups]

    def space_between(self, before: Kind | None, after: Kind) -> int:
        if after is Kind.HEADING:
            return 2
        return 0 if before is after is Kind.CHARACTER else 1

    def folio(self, number: int) -> tuple[Paragraph, float] | None:
        return Paragraph(f"- {number} -", self.columns[Kind.CENTERED], self.typeface), INCH / 2


def _joined(blocks: Sequence[Block]) -> Block:
    """Blocks run together with spaces between."""
    if len(blocks) == 1:
        return blocks[0]
    text, spans = emphasis.join(" ", ((block.text, block.spans) for block in blocks))
    kind = Kind.DIALOGUE if any(b.kind is Kind.DIALOGUE for b in blocks) else blocks[0].kind
    return Block(kind, text, spans, revised=any(block.revised for block in blocks))
