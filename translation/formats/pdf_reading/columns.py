"""Columns on a page: names beside their speeches, and two speeches side by side."""

from collections import Counter
from itertools import pairwise
from statistics import median

from translation.formats.lines import shapes
from translation.formats.lines.model import Break, Line
from translation.formats.lines.paragraphs import side_by_side
from translation.formats.pdf_reading.rows import Row
from translation.screenplay.cues import ends_like_sentence, is_caseless_name, split_cue
from translation.screenplay.model import Kind

_ALIGNED = 1.5
_MOST_NAME_WORDS = 5


def mark_speech_column(rows: list[Row]) -> None:
    """A long name leaves little gap before its speech, which still starts where the others do."""
    spaces = [gap for row in rows[:300] for gap in row.gaps() if gap > 1]
    wide = 1.4 * median(spaces) if spaces else 0
    starts: list[tuple[Row, int]] = []
    for row in rows:
        for index, (before, word) in enumerate(pairwise(row.words[: _MOST_NAME_WORDS + 1]), 1):
            if word.left - before.right > wide and _is_name(row, index):
                starts.append((row, index))
    counts = Counter(round(row.words[index].left) for row, index in starts)
    for column, count in counts.most_common(1):
        if count < max(2, len(rows) / 20):
            return
        aligned = [(row, i) for row, i in starts if abs(row.words[i].left - column) <= _ALIGNED]
        for row, index in aligned:
            row.tabs.add(index)
        # A name that fills its column has only a space after it, and then nothing to go by
        # but that it is the same name on row after row.
        snug = [
            (row, index)
            for row in rows
            for index, word in enumerate(row.words[1:4], 1)
            if not row.tabs and abs(word.left - column) <= _ALIGNED and _is_name(row, index)
        ]
        names = Counter(_name(row, index) for row, index in snug + aligned)
        for row, index in snug:
            name = _name(row, index)
            if names[name] > 2 and not (shapes.ends_in_particle(name) or ends_like_sentence(name)):
                row.tabs.add(index)


def _name(row: Row, count: int) -> str:
    return shapes.unpadded(split_cue(row.only(row.words[:count]).text.rstrip(">: "))[0])


def _is_name(row: Row, count: int) -> bool:
    name = _name(row, count)
    return is_caseless_name(name) or (name[-1:].isalnum() and (name.isupper() or name.istitle()))


def dual_dialogue(
    rows: list[Row], breaks: list[Break], start: int, middle: float
) -> tuple[list[Line], int]:
    """The two speeches that start on this row, if two do, and how many rows they take."""
    first = rows[start]
    if len(first.tabs) != 1:
        return [], 0
    (split,) = first.tabs
    cues = first.only(first.words[:split]), first.only(first.words[split:])
    if cues[1].left < middle - 2 * first.size or not all(shapes.cue_name(c.text) for c in cues):
        return [], 0
    stop = start + 1
    while stop < len(rows) and breaks[stop] <= Break.LINE:
        stop += 1
    gutter = _gutter(rows[start:stop], cues[0].right, cues[1].left)
    if gutter is None:
        return [], 0
    left = [row.only([w for w in row.words if w.left < gutter]) for row in rows[start:stop]]
    right = [row.only([w for w in row.words if w.left >= gutter]) for row in rows[start:stop]]
    speeches = [_speech([row for row in column if row.words]) for column in (left, right)]
    if min(map(len, speeches)) < 2:
        return [], 0
    return side_by_side(*speeches), stop - start


def _gutter(rows: list[Row], left: float, right: float) -> float | None:
    """The middle of the widest strip between the two cues that no word crosses."""
    spans = sorted((word.left, word.right) for row in rows for word in row.words)
    strips = []
    reached = left
    for start, end in spans:
        if reached < start <= right:
            strips.append((start - reached, (start + reached) / 2))
        reached = max(reached, end)
    return max(strips)[1] if strips else None


def _speech(rows: list[Row]) -> list[Line]:
    cue, *lines = [row.line() for row in rows]
    inset = any(line.indent < cue.indent - 1 for line in lines)
    while inset and lines[0].indent > cue.indent - 1 and _goes_on_name(lines[0].text):
        cue.text, cue.spans = f"{cue.text} {lines.pop(0).text}", ()
    for above, line in pairwise([cue, *lines]):
        # The columns are too narrow to show which of their line breaks were typed.
        line.before, line.kind = Break.LINE if above is cue else Break.WRAP, Kind.DIALOGUE
    return [cue, *lines]


def _goes_on_name(text: str) -> bool:
    return bool(shapes.cue_name(text)) or (shapes.is_bracketed(text) and text.isupper())
