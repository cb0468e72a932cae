"""What every layout does: turning blocks into units for the paginator."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from translation.formats.typeset.fonts import Typeface
from translation.formats.typeset.pagination import Strand, Unit
from translation.formats.typeset.paragraphs import Column, Paragraph
from translation.languages import meaning_anywhere
from translation.languages.table import Language
from translation.screenplay.dual import Group, pair_speeches
from translation.screenplay.emphasis import Style
from translation.screenplay.model import Block, Kind

INCH = 72
PAPER_SIZES = {"letter": (612.0, 792.0), "a4": (595.28, 841.89)}
UNPRINTED = frozenset({Kind.SECTION, Kind.SYNOPSIS, Kind.NOTE})
_MAY_BE_WORDLESS = frozenset({Kind.PAGE_BREAK, Kind.HEADING, Kind.CHARACTER})
_LONGEST_REPEATED_CUE = 60
_ITALIC: frozenset[Style] = frozenset({"italic"})


class Layout(ABC):
    """A convention for the page. Lengths are in points."""

    leading: ClassVar[float]
    typeface: Typeface
    body: Column
    columns: dict[Kind, Column]
    """Where each kind of block goes, if not across the whole body."""
    title_typeface: Typeface

    def __init__(self, paper: str, language: Language) -> None:
        self.width, self.height = PAPER_SIZES[paper]
        self.language = language
        self.rows = int((self.height - 2 * INCH) / self.leading)

    @abstractmethod
    def heading(self, block: Block) -> Strand: ...

    @abstractmethod
    def speech(self, blocks: Sequence[Block]) -> Strand: ...

    @abstractmethod
    def half_speech(self, blocks: Sequence[Block], half: Column) -> Strand:
        """One side of dual dialogue."""

    @abstractmethod
    def space_between(self, before: Kind | None, after: Kind) -> int: ...

    @abstractmethod
    def folio(self, number: int) -> tuple[Paragraph, float] | None:
        """A page's number, and the height of its baseline."""

    def units(self, blocks: Sequence[Block]) -> Iterator[Unit]:
        printed = [
            block
            for block in blocks
            if block.kind not in UNPRINTED and (block.text or block.kind in _MAY_BE_WORDLESS)
        ]
        before: Kind | None = None
        for group in pair_speeches(printed):
            # Dual dialogue spans the page, and is set off as action is.
            kind = Kind.ACTION if len(group) > 1 else group[0][0].kind
            if kind is Kind.PAGE_BREAK:
                yield Unit()
            else:
                yield Unit(self._strands(group), self.space_between(before, kind))
            before = kind

    def _strands(self, group: Group) -> tuple[Strand, ...]:
        if len(group) > 1:
            left, right = self.body.left, self.body.right
            middle, gutter = (left + right) / 2, 0.1 * INCH
            halves = (Column(left, middle - gutter), Column(middle + gutter, right))
            return tuple(map(self.half_speech, group, halves))
        first = group[0][0]
        if first.kind is Kind.CHARACTER:
            return (self.speech(group[0]),)
        return (
            self.heading(first) if first.kind is Kind.HEADING else Strand([self.paragraph(first)]),
        )

    def paragraph(self, block: Block, column: Column | None = None) -> Paragraph:
        return Paragraph(
            block.text + block.suffix,
            column or self.columns.get(block.kind, self.body),
            self.typeface,
            block.spans,
            _ITALIC if block.kind is Kind.LYRIC else frozenset(),
            revised=block.revised,
            leads=block.kind in (Kind.HEADING, Kind.CHARACTER, Kind.PARENTHETICAL),
        )

    def spoken(self, cue: Block, column: Column, lines: Sequence[Paragraph]) -> Strand:
        """A cue over its lines, with what is printed where a page ends among them."""
        others = [e for e in cue.extensions if meaning_anywhere("extensions", e) != "continued"]
        name = cue.text + "".join(f" ({extension})" for extension in others)
        again = f"{name[:_LONGEST_REPEATED_CUE]} ({self.language.word('extensions', 'continued')})"
        return Strand(
            [self.paragraph(cue, column), *lines],
            more=Paragraph(f"({self.language.more})", column, self.typeface),
            continued=Paragraph(again, column, self.typeface, leads=True),
        )
