"""A source block beside its translation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from translation.screenplay import emphasis
from translation.screenplay.model import ONE_LINE, Block, Kind
from translation.screenplay.text import clean

Side = Literal["source", "translation"]


class Place(NamedTuple):
    """Beside a source block: before it if the rank is negative, and otherwise after it."""

    host: int
    rank: float


@dataclass(frozen=True, slots=True)
class Wording:
    """What a version has for one key."""

    key: int
    block: Block | None
    """None for a gap."""
    note: str = ""
    place: Place | None = None
    """Where a block is printed that was added or moved."""
    by_person: bool = False
    """Whether a person wrote or chose these words, which keeps models off them."""


@dataclass(frozen=True, slots=True)
class Row:
    source: Block
    section: int
    target: Block | None = None
    """None for a gap."""
    note: str = ""
    """The translator's note on this block or, for a gap, why it is one."""
    by_person: bool = False
    place: Place | None = None
    """Where a person moved this parenthetical to."""
    added: tuple[Wording, ...] = ()
    """Target-only blocks that are placed beside this one, by rank."""

    @property
    def key(self) -> int:
        return self.source.key

    @property
    def wording(self) -> Wording:
        return Wording(self.key, self.target, self.note, self.place, self.by_person)

    @property
    def wordings(self) -> tuple[Wording, ...]:
        """Its own wording among those that were added to it, in order."""
        if not self.added:
            return (self.wording,)
        before = sum(rank_of(each) < 0 for each in self.added)
        return (*self.added[:before], self.wording, *self.added[before:])


def rank_of(wording: Wording) -> float:
    return wording.place.rank if wording.place else 0


def printed(rows: Iterable[Row]) -> list[Wording]:
    """The translation in the order in which it is read, gaps included."""
    rows = list(rows)
    wordings = [each for row in rows for each in (row.wordings if row.added else [row.wording])]
    if any(row.place for row in rows):
        positions = {row.key: position for position, row in enumerate(rows)}

        def order(each: Wording) -> tuple[int, float]:
            if each.place and each.place.host in positions:
                return positions[each.place.host], each.place.rank
            return positions[each.key], 0

        wordings.sort(key=order)
    return wordings


def printed_blocks(rows: Iterable[Row]) -> list[Block]:
    rows = list(rows)
    if any(row.added or row.place for row in rows):
        return [each.block for each in printed(rows) if each.block]
    return [row.target for row in rows if row.target]


def hosts(rows: Iterable[Row]) -> dict[int, Row]:
    """The row of every key, target-only ones included."""
    found = {}
    for row in rows:
        found[row.key] = row
        for each in row.added:
            found[each.key] = row
    return found


def folded(row: Row, wordings: Iterable[Wording] | None = None) -> Row:
    """A row with its added blocks as further lines of its translation, for judging them as one."""
    if not row.added or not row.target:
        return row
    blocks = (each.block for each in (row.wordings if wordings is None else wordings))
    text, spans = emphasis.join("\n", ((block.text, block.spans) for block in blocks if block))
    return replace(row, target=replace(row.target, text=text, spans=spans), added=())


def texts(rows: Iterable[Row], side: Side) -> dict[int, str]:
    """One side's visible text by block key, in order. Gaps and page breaks have none."""
    blocks = (row.source for row in rows) if side == "source" else printed_blocks(rows)
    return {block.key: block.shown for block in blocks if block.text}


def by_section(rows: Iterable[Row]) -> dict[int, list[Row]]:
    sections: dict[int, list[Row]] = {}
    for row in rows:
        sections.setdefault(row.section, []).append(row)
    return sections


def is_blank(marked: str) -> bool:
    """Whether supplied text has nothing in it but space, marks and empty brackets."""
    return not clean(marked).strip(" \t\n*_()")


def with_words(source: Block, marked: str) -> Block:
    """Put supplied words, with Fountain emphasis, into a source block's structure."""
    lines = [line.strip() for line in clean(marked).strip().split("\n")]
    marked = " ".join(filter(None, lines)) if source.kind in ONE_LINE else "\n".join(lines)
    if source.kind is Kind.PARENTHETICAL:
        plain = emphasis.parse(marked)[0]
        if not (plain.startswith("(") and plain.endswith(")")):
            marked = f"({marked})"
    text, spans = emphasis.parse(marked)
    return replace(source, text=text, spans=spans)
