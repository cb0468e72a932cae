"""A passage's two sides, as each of the language gate's checks reads them."""

from dataclasses import dataclass
from functools import cached_property

from translation.gates.passages import Passage
from translation.languages.signs import SIGNS, Signs
from translation.languages.table import Language
from translation.screenplay.model import Block


@dataclass(frozen=True)
class Pair:
    source: Language
    target: Language
    rows: Passage
    """The whole passage, with its cue and any gaps."""
    written: list[Block]
    """The translated blocks whose words are a translator's, each under its source's key."""

    @cached_property
    def original(self) -> str:
        """All of the source, since words may move between the blocks of a speech."""
        return "\n".join(row.source.shown for row in self.rows)

    @property
    def source_signs(self) -> Signs:
        return SIGNS[self.source.code]

    @property
    def target_signs(self) -> Signs:
        return SIGNS[self.target.code]
