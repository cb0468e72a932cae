"""Lines: what PDF, Word, HWP and text files are reduced to before they are understood."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from translation.screenplay import emphasis
from translation.screenplay.emphasis import Spans
from translation.screenplay.model import Block, Kind, Removed, Screenplay

Align = Literal["left", "center", "right"]

POINTS_PER_COLUMN = 7.2
"""Positions are in typewriter columns, ten to the inch."""
TAB_COLUMNS = 5
NEAR = 1.5
"""Indents that differ by no more than this are the same indent."""


class Break(IntEnum):
    """What separates a line from the one above, from least to most."""

    WRAP = 0
    SOFT = 1
    """A line break inside a word processor's paragraph."""
    LINE = 2
    PARAGRAPH = 3
    SPACED = 4
    BLANK = 5


@dataclass(slots=True)
class Line:
    text: str
    """Without white space at either end. A tab stands for any gap between columns."""
    spans: Spans = ()
    before: Break = Break.LINE
    indent: float = 0
    align: Align = "left"
    end: float = 0
    """Where the line stops, in a file that breaks its own lines."""
    ends_in_space: bool = False
    inside_word: bool = False
    """Whether the line above wrapped in the middle of a word."""
    opens_page: bool = False
    resumes: bool = False
    """Whether `(MORE)` stood above this line."""
    revised: bool = False
    number: str = ""
    """A scene number that stood in the margin."""
    kind: Kind | None = None
    """Set where the layout leaves no doubt, as in a column of dual dialogue."""
    dual: bool = False
    block: Block | None = None
    """Set where the file itself says what the paragraph is."""

    @classmethod
    def of(cls, block: Block) -> "Line":
        return cls(block.text + block.suffix, before=Break.BLANK, block=block)

    def part(self, start: int, end: int | None = None) -> "Line":
        """The same line, with only some of its text."""
        stop = len(self.text) if end is None else end
        text, spans = emphasis.cut(self.text, self.spans, start, stop)
        return replace(self, text=text, spans=spans)

    def is_at(self, indent: float) -> bool:
        return abs(self.indent - indent) <= NEAR


@dataclass(slots=True)
class Document:
    lines: list[Line]
    source: str
    """All of the file's text, gathered apart from the lines, for the word accounting."""
    removed: list[Removed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    measure: float = 0
    """In a file that wraps its own lines, the least that its right margin can be."""
    is_plain: bool = False
    """Whether headers, footers and columns are typed among the lines, as in plain text."""


class Reading(NamedTuple):
    """A screenplay, and the text that it has to account for."""

    script: Screenplay
    source: str
