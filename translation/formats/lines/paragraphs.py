"""Turning the paragraphs and tables of a text or word-processor file into lines."""

import re
from collections.abc import Iterable
from dataclasses import replace

from translation.formats.lines import shapes
from translation.formats.lines.model import TAB_COLUMNS, Align, Break, Line
from translation.screenplay import emphasis
from translation.screenplay.emphasis import Spans, Style
from translation.screenplay.model import Block, Kind
from translation.screenplay.text import clean

PAGE_BREAK = "\f"
VISIBLE_SPACING = 6
"""Points between two paragraphs that a reader sees as a gap."""

_LINE = re.compile(r"([ \t]*)([^\n\f]*)([\n\f]|\Z)")
_LONGEST_LABEL = 40
_CELL_INDENT = 10

Piece = tuple[str, frozenset[Style]]


def join_pieces(pieces: Iterable[Piece]) -> tuple[str, Spans]:
    """Clean styled pieces into text and spans. Page breaks stay, as form feeds."""
    merged: list[tuple[list[str], frozenset[Style]]] = []
    for text, styles in pieces:
        # Word may start a run at a combining mark, which has to meet its letter to compose.
        if merged and (merged[-1][1] == styles or "\u0300" <= text[:1] <= "\u036f"):
            merged[-1][0].append(text)
        else:
            merged.append(([text], styles))
    return emphasis.from_runs(
        (PAGE_BREAK.join(map(clean, "".join(texts).split(PAGE_BREAK))), styles)
        for texts, styles in merged
    )


class Flow:
    """Collects lines, keeping track of the blank lines and page breaks between them."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._before = Break.BLANK
        self._opens_page = False

    def separate(self, gap: Break) -> None:
        self._before = max(self._before, gap)

    def turn_page(self) -> None:
        self._opens_page = True

    def add(self, line: Line) -> None:
        line.before = max(line.before, self._before)
        line.opens_page |= self._opens_page
        self.lines.append(line)
        self._before, self._opens_page = Break.WRAP, False

    def add_blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self.add(Line.of(block))

    def add_paragraph(
        self, text: str, spans: Spans = (), *, indent: float = 0, align: Align = "left"
    ) -> None:
        # A paragraph with empty lines in it is pasted text, and its breaks are not soft ones.
        inner = Break.LINE if "\n\n" in text else Break.SOFT
        self.separate(Break.PARAGRAPH)
        self.add_text(text, spans, inner, indent=indent, align=align)

    def add_text(
        self, text: str, spans: Spans, inner: Break, *, indent: float = 0, align: Align = "left"
    ) -> None:
        for match in _LINE.finditer(text):
            lead, words, ending = match[1], match[2].rstrip(), match[3]
            if words:
                start = match.start(2)
                inside = emphasis.cut(text, spans, start, start + len(words))[1] if spans else ()
                left = indent + len(lead.expandtabs(TAB_COLUMNS))
                self.add(Line(words, inside, inner, left, align))
            elif ending != PAGE_BREAK:
                self.separate(Break.BLANK)
            if ending == PAGE_BREAK:
                self.turn_page()
            if not ending:
                break

    def add_row(self, cells: list[list[Line]]) -> None:
        """A table row is a name beside its speech, two speeches at once, or just more text."""
        filled = [cell for cell in cells if cell]
        lines = [line for cell in filled for line in cell]
        self.separate(Break.PARAGRAPH)
        if len(filled) == 2 and all(map(_is_whole_speech, filled)):
            lines = side_by_side(*filled)
        elif any(line.block for line in lines):
            pass
        elif len(filled) > 1 and _is_label(filled[0]):
            lines = _beside(filled[0], lines[len(filled[0]) :])
        elif len(filled) == 1 and len(cells) == 2 and not cells[0]:
            lines = [replace(line, indent=_CELL_INDENT, before=Break.LINE) for line in lines]
        for line in lines:
            self.add(line)


def side_by_side(left: list[Line], right: list[Line]) -> list[Line]:
    """Two columns, each a cue over its speech, as one speech after the other."""
    for column in (left, right):
        column[0].kind, column[0].before = Kind.CHARACTER, Break.BLANK
        for line in column[1:]:
            line.kind = line.kind or Kind.DIALOGUE
    right[0].dual = True
    if right[0].block:
        right[0].block = replace(right[0].block, dual=True)
    return left + right


def _is_whole_speech(cell: list[Line]) -> bool:
    first = cell[0]
    if first.block:
        return first.block.kind is Kind.CHARACTER and len(cell) > 1
    return len(cell) > 1 and not _is_label(cell) and shapes.cue_name(first.text) is not None


def _is_label(cell: list[Line]) -> bool:
    """A name or a scene number, perhaps with a direction under it."""
    rest_is_direction = all(shapes.is_bracketed(line.text) for line in cell[1:])
    return len(cell[0].text) <= _LONGEST_LABEL and rest_is_direction


def _beside(label: list[Line], lines: list[Line]) -> list[Line]:
    name = " ".join(line.text for line in label)
    text, spans = emphasis.from_runs(
        [(name + "\t", frozenset[Style]()), *emphasis.runs(lines[0].text, lines[0].spans)]
    )
    rest = [replace(line, indent=_CELL_INDENT, before=Break.SOFT) for line in lines[1:]]
    return [Line(text, spans, Break.PARAGRAPH), *rest]
