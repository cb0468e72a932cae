"""Blocks, and the screenplay that readers make and writers take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from translation.screenplay import emphasis
from translation.screenplay.emphasis import Spans


class Kind(StrEnum):
    HEADING = "heading"
    ACTION = "action"
    CHARACTER = "character"
    PARENTHETICAL = "parenthetical"
    DIALOGUE = "dialogue"
    TRANSITION = "transition"
    LYRIC = "lyric"
    CENTERED = "centered"
    SECTION = "section"
    SYNOPSIS = "synopsis"
    NOTE = "note"
    PAGE_BREAK = "page_break"
    TITLE_PAGE = "title_page"


SPOKEN = frozenset({Kind.PARENTHETICAL, Kind.DIALOGUE, Kind.LYRIC})
"""The kinds that go on a speech after its cue."""

ONE_LINE = frozenset(
    {Kind.HEADING, Kind.CHARACTER, Kind.PARENTHETICAL, Kind.TRANSITION, Kind.SECTION, Kind.SYNOPSIS}
)
"""The kinds whose text never holds a line break."""


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph. Its text is plain: no emphasis marks, scene number or cue extension."""

    kind: Kind
    text: str = ""
    spans: Spans = ()
    number: str = ""
    """A heading's scene number."""
    extensions: tuple[str, ...] = ()
    """What follows a cue in brackets, such as `V.O.`."""
    dual: bool = False
    """On the cue of a speech that is spoken over the one before it."""
    revised: bool = False
    depth: int = 0
    """A Fountain section's level."""
    label: str = ""
    """A title page field's name, such as `Title` or `Author`."""
    unsure: str = field(default="", compare=False)
    """Why the reader doubts this block's kind, for a person to look at in the preview."""
    key: int = field(default=0, compare=False)
    """The id that stays with this block through translations."""

    @property
    def marked(self) -> str:
        """The text with Fountain emphasis marks."""
        return emphasis.mark(self.text, self.spans)

    @property
    def suffix(self) -> str:
        """A cue's extensions as they are printed after the name."""
        return "".join(f" ({extension})" for extension in self.extensions)

    @property
    def shown(self) -> str:
        """The plain text that a reader sees, which quotes, offsets and diffs refer to."""
        return self.text + self.suffix if self.extensions else self.text

    @property
    def is_title(self) -> bool:
        return self.kind is Kind.TITLE_PAGE and self.label.casefold() == "title"


@dataclass(frozen=True, slots=True)
class Removed:
    """Text that a reader left out because it is not part of the script."""

    reason: str
    text: str
    count: int = 1


@dataclass(frozen=True, slots=True)
class Check:
    """The outcome of an intake check. One that examined nothing has not run."""

    name: str
    status: Literal["passed", "failed", "not_run"]
    examined: int
    message: str
    stops: bool = False
    """Whether the import needs a person's override to go on."""


@dataclass(slots=True)
class Screenplay:
    blocks: list[Block] = field(default_factory=list)
    title_page: list[Block] = field(default_factory=list)
    language: str = ""
    warnings: list[str] = field(default_factory=list)
    removed: list[Removed] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)

    @classmethod
    def of(cls, blocks: Sequence[Block], language: str) -> "Screenplay":
        """The inverse of `everything`."""
        return cls(
            blocks=[block for block in blocks if block.kind is not Kind.TITLE_PAGE],
            title_page=[block for block in blocks if block.kind is Kind.TITLE_PAGE],
            language=language,
        )

    @property
    def title(self) -> str:
        return next((" ".join(b.text.split()) for b in self.title_page if b.is_title), "")

    def everything(self) -> list[Block]:
        """The title page's fields, then the script."""
        return self.title_page + self.blocks

    def count(self, kind: Kind) -> int:
        return sum(block.kind is kind for block in self.blocks)

    def assign_keys(self) -> None:
        """Number the script's blocks from 1, then the title page's."""
        self.blocks = [replace(block, key=key) for key, block in enumerate(self.blocks, 1)]
        fields = enumerate(self.title_page, len(self.blocks) + 1)
        self.title_page = [replace(block, key=key) for key, block in fields]


def scene_indexes(blocks: Iterable[Block]) -> list[int]:
    """Each block's scene: headings count from 1, and what comes before the first is 0."""
    scene = 0
    return [scene := scene + (block.kind is Kind.HEADING) for block in blocks]


def scenes(blocks: Iterable[Block]) -> list[list[Block]]:
    """Group blocks by scene. Whatever precedes the first heading is a group too."""
    groups: list[list[Block]] = []
    for block in blocks:
        if block.kind is Kind.HEADING or not groups:
            groups.append([])
        groups[-1].append(block)
    return groups


def passages(blocks: Iterable[Block]) -> list[list[Block]]:
    """Group a cue with what is said under it; every other block stands alone.

    A Fountain note in the middle of a speech does not end the speech.
    """
    groups: list[list[Block]] = []
    notes: list[Block] = []
    for block in blocks:
        in_speech = bool(groups) and groups[-1][0].kind is Kind.CHARACTER
        if in_speech and block.kind is Kind.NOTE:
            notes.append(block)
            continue
        if in_speech and block.kind in SPOKEN:
            groups[-1] += [*notes, block]
        else:
            groups += [[alone] for alone in (*notes, block)]
        notes = []
    return groups + [[note] for note in notes]
