"""The source as the leak test's roles read it, and where it is cut."""

from collections.abc import Sequence

from translation.screenplay.model import Kind
from translation.screenplay.rows import Row

_TELLING = (Kind.ACTION, Kind.DIALOGUE, Kind.LYRIC, Kind.CENTERED)


def typed(rows: Sequence[Row], *, numbered: bool = False) -> str:
    lines = []
    for row in (row for row in rows if row.source.text):
        if row.source.kind in (Kind.HEADING, Kind.CHARACTER, Kind.ACTION):
            lines.append("")
        lines.append(f"[{row.key}] " * numbered + row.source.shown)
    return "\n".join(lines).strip()


def after_the_opening(rows: Sequence[Row]) -> list[int]:
    """The keys of the blocks that have some of the story before them."""
    first = next((n for n, row in enumerate(rows) if row.source.kind in _TELLING), len(rows))
    return [row.key for row in rows[first + 1 :] if row.source.kind is not Kind.TITLE_PAGE]


def so_far(rows: Sequence[Row], reveal: int) -> Sequence[Row]:
    """What comes before the section, or else the scene, or else the block that reveals it.

    Whole sections are preferred, because those are what translators are really given.
    """
    at = next(n for n, row in enumerate(rows) if row.key == reveal)
    section = next(n for n, row in enumerate(rows) if row.section == rows[at].section)
    scene = max((n for n in range(at + 1) if rows[n].source.kind is Kind.HEADING), default=0)
    cuts = (rows[:end] for end in (section, scene, at))
    return next(cut for cut in cuts if any(row.source.kind in _TELLING for row in cut))
