"""Filling pages with rows, and choosing where a passage may be cut."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from translation.formats.typeset.paragraphs import Line, Paragraph, Row

FEWEST_LINES = 2
"""What a cut leaves on each side, not counting a cue."""
LONGEST_GAP = 10
"""The most rows left empty for the sake of cutting at a sentence's end."""

Page = list[Row]


class Position(NamedTuple):
    paragraph: int = 0
    offset: int = 0


@dataclass(frozen=True)
class Strand:
    """Paragraphs that run down one column: a speech, or a block on its own."""

    paragraphs: Sequence[Paragraph]
    more: Paragraph | None = None
    """Set under a part that goes on overleaf."""
    continued: Paragraph | None = None
    """Set above the next part."""

    def rows(self, start: Position, stop: Position | None = None) -> Iterator[tuple[int, Row]]:
        """Each row from `start`, with the index of the paragraph that it belongs to."""
        beside: Row = ()
        if self.continued and start.paragraph:
            if self.continued.shares_row:
                beside = tuple(self.continued.lines())
            else:
                yield from ((0, (line,)) for line in self.continued.lines())
        for index in range(start.paragraph, stop.paragraph + 1 if stop else len(self.paragraphs)):
            paragraph = self.paragraphs[index]
            for line in paragraph.lines(
                start.offset if index == start.paragraph else 0,
                stop.offset if stop and index == stop.paragraph else None,
            ):
                if paragraph.shares_row:
                    beside += (line,)
                else:
                    yield index, (*beside, line)
                    beside = ()
        if beside:
            yield 0, beside


class Unit(NamedTuple):
    """What is placed in one go: a strand, or two side by side. None at all is a page break."""

    strands: tuple[Strand, ...] = ()
    space_before: int = 0

    @property
    def leads(self) -> bool:
        return all(paragraph.leads for strand in self.strands for paragraph in strand.paragraphs)


class _Part(NamedTuple):
    rows: list[Row]
    rest: Position | None


def paginate(units: Iterable[Unit], height: int) -> list[Page]:
    """Fill pages of `height` rows. MORE may take one row further, as in Final Draft."""
    book = _Book(height)
    for unit in units:
        if unit.strands:
            book.place(unit)
        else:
            book.turn()
    return [page for page in book.pages if page]


@dataclass
class _Book:
    height: int
    pages: list[Page] = field(default_factory=lambda: [[]])
    settled: int = 0
    """The rows of the last page that may end it. Any after these are headings or a lone cue."""

    def place(self, unit: Unit) -> None:
        positions: list[Position | None] = [Position()] * len(unit.strands)
        while any(positions):
            page = self.pages[-1]
            space = unit.space_before if page else 0
            room = self.height - len(page) - space
            attempts = [
                _take(strand, position, room) if position else _Part([], None)
                for strand, position in zip(unit.strands, positions, strict=True)
            ]
            parts = [part for part in attempts if part]
            if len(parts) < len(attempts):
                self._carry_over()
                continue
            page += [()] * space
            beside = zip_longest(*(part.rows for part in parts), fillvalue=())
            page += [tuple(chain.from_iterable(rows)) for rows in beside]
            positions = [part.rest for part in parts]
            if any(positions):
                self.turn()
        if not unit.leads:
            self.settled = len(self.pages[-1])

    def turn(self) -> None:
        self.pages.append([])
        self.settled = 0

    def _carry_over(self) -> None:
        """Turn the page, taking along its last headings unless it holds nothing else."""
        page = self.pages[-1]
        keep = self.settled or len(page)
        first = next((index for index in range(keep, len(page)) if page[index]), len(page))
        self.turn()
        self.pages[-1] += page[first:]
        del page[keep:]


def _take(strand: Strand, start: Position, room: int) -> _Part | None:
    """As much of a strand as belongs in `room` rows, or None if it should start overleaf."""
    if room < 1:
        return None
    ahead = list(islice(strand.rows(start), room + 1))
    if len(ahead) <= room:
        return _Part([row for _, row in ahead], None)
    cut = next(_cuts(strand, [(index, row[-1]) for index, row in ahead], room), None)
    if cut is None:
        return None
    rows = [row for _, row in strand.rows(start, cut)]
    if strand.more and cut.paragraph:
        rows.append(tuple(strand.more.lines()))
    return _Part(rows, _resume(strand, cut))


def _cuts(strand: Strand, lines: list[tuple[int, Line]], room: int) -> Iterator[Position]:
    """The places where a strand may be cut within `room` rows, best first."""
    cue = sum(line.paragraph in (strand.continued, strand.paragraphs[0]) for _, line in lines)
    earliest = max((cue if strand.continued else 0) + FEWEST_LINES - 1, room - LONGEST_GAP - 1)
    candidates = [pair for pair in reversed(lines[earliest:room]) if not pair[1].paragraph.leads]
    for index, line in candidates:
        for offset in reversed(line.sentence_ends()):
            if _leaves_enough(strand, cut := Position(index, offset)):
                yield cut
    if room > LONGEST_GAP:
        # No sentence ends near the foot of the page, so any line's end must do.
        ends = [Position(index, line.end) for index, line in candidates]
        yield from (cut for cut in ends if _leaves_enough(strand, cut))
        # Only a cue, heading or parenthetical of many lines gets this far.
        index, line = lines[room - FEWEST_LINES]
        yield Position(index, line.end)


def _leaves_enough(strand: Strand, cut: Position) -> bool:
    rest = Strand(strand.paragraphs).rows(_resume(strand, cut))
    return len(list(islice(rest, FEWEST_LINES))) == FEWEST_LINES


def _resume(strand: Strand, cut: Position) -> Position:
    paragraph = strand.paragraphs[cut.paragraph]
    offset = paragraph.after_gap(cut.offset)
    if offset < len(paragraph.text):
        return Position(cut.paragraph, offset)
    return Position(cut.paragraph + 1)
