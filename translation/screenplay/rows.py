"""A source block beside its translation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from translation.screenplay import emphasis
from translation.screenplay.model import ONE_LINE, Block, Kind
from translation.screenplay.text import clean

Side = Literal["source", "translation"]


@dataclass(frozen=True, slots=True)
class Row:
    source: Block
    section: int
    target: Block | None = None
    """None for a gap."""
    note: str = ""
    """The translator's note on this block or, for a gap, why it is one."""

    @property
    def key(self) -> int:
        return self.source.key


def texts(rows: Iterable[Row], side: Side) -> dict[int, str]:
    """One side's visible text by block key, in order. Gaps and page breaks have none."""
    blocks = (row.source if side == "source" else row.target for row in rows)
    return {block.key: block.shown for block in blocks if block and block.text}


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
