"""Made-up words, and a way to put them into a copy of a subject, for self-tests."""

from collections.abc import Sequence
from dataclasses import replace

from translation.gates.base import Plant, Subject
from translation.screenplay.locked import Term
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row

NAME, MISSPELLED, STRANGER = "Zyxqorvath", "Zyxqurveth", "Qwovnizzar"
"""Names that no script has."""

_RUNNING_TEXT = (Kind.ACTION, Kind.DIALOGUE)


def translated(subject: Subject) -> list[Row]:
    """The rows that a defect can go into, running text first."""
    keys = subject.keys
    rows = [row for row in subject.rows if row.target and (keys is None or row.key in keys)]
    return sorted(rows, key=lambda row: row.source.kind not in _RUNNING_TEXT)


def extended(row: Row, *, source: str = "", target: str = "") -> Row:
    """The row as running text, with a line added to each side."""
    kind = row.source.kind if row.source.kind in _RUNNING_TEXT else Kind.ACTION

    def add(block: Block, line: str) -> Block:
        return replace(block, kind=kind, text=f"{block.text}\n{line}" if line else block.text)

    return replace(
        row, source=add(row.source, source), target=add(row.target or row.source, target)
    )


def planted(subject: Subject, row: Row, terms: Sequence[Term], description: str) -> Plant:
    """A copy of the subject that has this row in place of its own, and examines only that."""
    key = row.key
    rows = [row if other.source.key == key else other for other in subject.rows]
    copy = replace(subject, rows=rows, terms=terms, keys=frozenset({key}))
    return Plant(copy, frozenset({key}), description)
