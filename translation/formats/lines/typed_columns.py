"""Dual dialogue in plain text, where only spaces set the two speeches apart."""

import re
from dataclasses import replace
from itertools import takewhile

from translation.formats.lines import shapes
from translation.formats.lines.model import NEAR, TAB_COLUMNS, Break, Line
from translation.formats.lines.paragraphs import side_by_side
from translation.screenplay.model import Kind
from translation.screenplay.text import columns

_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_NARROWEST_COLUMN = 15
_WIDEST_PAGE = 150
_MOST_ROWS = 55


def unfold_columns(lines: list[Line]) -> list[Line]:
    """Put speeches that stand side by side one after the other."""
    alone = {line.text for line in lines}
    unfolded: list[Line] = []
    index = 0
    while index < len(lines):
        cues = _two_cues(lines[index])
        below = lines[index + 1 : index + _MOST_ROWS] if cues else []
        rows = list(takewhile(_is_more, below))
        pair = _two_speeches(cues, rows, alone) if rows else []
        unfolded += pair or [lines[index]]
        index += 1 + len(rows) * bool(pair)
    return unfolded


def _two_cues(line: Line) -> list[Line]:
    if len(line.text) > _WIDEST_PAGE or not ("   " in line.text or "\t" in line.text):
        return []
    cells = _cells(line)
    apart = len(cells) == 2 and cells[1].indent - cells[0].indent >= _NARROWEST_COLUMN
    return cells if apart and all(shapes.cue_name(cell.text) for cell in cells) else []


def _is_more(line: Line) -> bool:
    return line.before <= Break.LINE and len(line.text) <= _WIDEST_PAGE and not _two_cues(line)


def _two_speeches(cues: list[Line], rows: list[Line], alone: set[str]) -> list[Line]:
    middle = (cues[0].indent + cues[1].indent) / 2
    cells = [cell for row in rows for cell in _cells(row)]
    left = [cell for cell in cells if cell.indent < middle]
    right = [cell for cell in cells if cell.indent >= middle]
    if not (left and right) or max(x.end for x in left) >= min(x.indent for x in right):
        return []
    # Names that stand beside their speeches are not inset, and never have a line to themselves.
    inset = min(cell.indent for cell in left) < cues[0].indent - NEAR
    known = any(shapes.cue_name(cue.text) in alone for cue in cues)
    is_cast_list = all(shapes.cue_name(cell.text) for cell in left)
    if not (inset or (known and not is_cast_list)):
        return []
    for column in (left, right):
        for cell in column:
            # The columns are too narrow to show which of their line breaks were typed.
            cell.before, cell.kind = Break.LINE if cell is column[0] else Break.WRAP, Kind.DIALOGUE
    return side_by_side([cues[0], *left], [cues[1], *right])


def _cells(line: Line) -> list[Line]:
    text = (" " * round(line.indent) + line.text).expandtabs(TAB_COLUMNS)
    return [
        replace(line, text=x[0], indent=columns(text[: x.start()]), end=columns(text[: x.end()]))
        for x in _CELL.finditer(text)
    ]
