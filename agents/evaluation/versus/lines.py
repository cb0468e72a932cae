"""Two translations beside their source, with whatever would tell them apart taken out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agents.evaluation.versus.baseline import baseline_rows
from agents.evaluation.versus.names import levelled
from agents.models import Evaluation
from translation.screenplay.model import SPOKEN, Block, Kind
from translation.screenplay.rows import Row, printed_blocks
from translation.screenplay.scenes import scenes_of
from translation.screenplay.sightings import speeches
from translation.screenplay.text import has_words, one_line
from translation.services.versions import version_rows

SIDES = ("first", "second")
_WRITTEN = SPOKEN | {Kind.ACTION, Kind.CENTERED}
_TYPOGRAPHY = (
    (re.compile("[“”]"), '"'),
    (re.compile("[‘’]"), "'"),
    (re.compile(r"…+|\.{3,}"), "..."),
    (re.compile(r" ?(?:[—–―]+|-{2,}) ?"), " -- "),
)


class Rendering(NamedTuple):
    text: str
    """Empty if the translation has nothing for the line."""
    cue: str = ""
    """How it spells the speaker. No judge is shown this."""
    dialogue: str = ""
    """What is said, without parentheticals."""
    gaps: int = 0


@dataclass(frozen=True)
class Line:
    """A speech or a paragraph of action. A heading is one too, which is only ever context."""

    key: int
    scene: int
    kind: Kind
    speaker: str
    source: Rendering
    sides: tuple[Rendering, Rendering] | None
    """None for a heading, and where the two were made from different words."""

    @property
    def is_speech(self) -> bool:
        return self.kind is Kind.CHARACTER

    @property
    def texts(self) -> tuple[str, str]:
        return (self.sides[0].text, self.sides[1].text) if self.sides else ("", "")


def sides_of(evaluation: Evaluation) -> tuple[Sequence[Row], Sequence[Row]]:
    assert evaluation.version is not None
    second = version_rows(evaluation.other) if evaluation.other else baseline_rows(evaluation)
    return version_rows(evaluation.version), second


def lines_of(evaluation: Evaluation) -> list[Line]:
    """As judges are shown them."""
    source, target = evaluation.draft.work.language, evaluation.run.translation.language
    return paired(*levelled(sides_of(evaluation), source, target, evaluation.seed))


def paired(first: Sequence[Row], second: Sequence[Row]) -> list[Line]:
    others = {rows[0].key: rows for scene in scenes_of(second) for rows in speeches(scene.rows)}
    lines = []
    for scene in scenes_of(first):
        for rows in speeches(scene.rows):
            head, source = rows[0].source, _rendering([row.source for row in rows])
            if head.kind is Kind.HEADING:
                lines.append(Line(head.key, scene.key, head.kind, "", Rendering(head.text), None))
            elif has_words(source.text):
                theirs = others.get(head.key, ())
                same = _rendering([row.source for row in theirs]) == source
                sides = (_translated(rows), _translated(theirs)) if same else None
                speaker = head.shown if source.cue else ""
                lines.append(Line(head.key, scene.key, head.kind, speaker, source, sides))
    return lines


def _translated(rows: Sequence[Row]) -> Rendering:
    found = _rendering(printed_blocks(rows))
    own = rows[0].target
    cue = own.text if own and own.kind is Kind.CHARACTER else ""
    worded = [row for row in rows if row.source.kind in _WRITTEN and has_words(row.source.text)]
    gaps = sum(row.target is None for row in worded)
    return found._replace(text=found.text if gaps < len(worded) else "", cue=cue, gaps=gaps)


def _rendering(blocks: Sequence[Block]) -> Rendering:
    return Rendering(
        text=_plain(block for block in blocks if block.kind in _WRITTEN),
        cue=next((block.text for block in blocks if block.kind is Kind.CHARACTER), ""),
        dialogue=_plain(block for block in blocks if block.kind in (Kind.DIALOGUE, Kind.LYRIC)),
    )


def _plain(blocks: Iterable[Block]) -> str:
    """With no emphasis, line breaks or house style of punctuation."""
    text = " ".join(block.text for block in blocks)
    for pattern, usual in _TYPOGRAPHY:
        text = pattern.sub(usual, text)
    return one_line(text)
