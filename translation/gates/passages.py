"""Rows grouped as a translator may reword them: a whole speech, or one other block."""

from collections.abc import Iterator, Sequence

from translation.gates.base import Subject
from translation.screenplay.model import Kind, passages
from translation.screenplay.rows import Row

Passage = Sequence[Row]

ASIDES = frozenset({Kind.NOTE, Kind.SECTION, Kind.SYNOPSIS, Kind.PAGE_BREAK, Kind.TITLE_PAGE})
"""The kinds that are not part of what is played."""

_LONGEST_EXCERPT = 60


def row_passages(rows: Sequence[Row]) -> Iterator[Passage]:
    start = 0
    for blocks in passages(row.source for row in rows):
        yield rows[start : (start := start + len(blocks))]


def in_scope(subject: Subject, passage: Passage) -> bool:
    return subject.keys is None or any(row.key in subject.keys for row in passage)


def examined_passages(subject: Subject) -> list[Passage]:
    """The passages that hold any of the subject's keys."""
    return [passage for passage in row_passages(subject.rows) if in_scope(subject, passage)]


def speaker(passage: Passage) -> str:
    """The source's cue, or nothing if this is no speech."""
    first = passage[0].source
    return first.text if first.kind is Kind.CHARACTER else ""


def excerpt(text: str) -> str:
    """Enough of a text, in quotation marks, for a message to point at it."""
    line = " ".join(text.split())
    return f"“{line}”" if len(line) <= _LONGEST_EXCERPT else f"“{line[:_LONGEST_EXCERPT]}…”"
