"""Packets for the baseline, and for the judge of a blind comparison."""

from dataclasses import dataclass

from agents import layout
from agents.packets.base import Briefed
from translation.screenplay.model import Block
from translation.screenplay.rows import Row, printed_blocks
from translation.screenplay.text import has_words


@dataclass(frozen=True)
class BaselinePacket(Briefed):
    """It has no field for a lock, a contract or a glossary."""

    blocks: tuple[Block, ...]
    earlier: tuple[Row, ...] = ()
    """Its own work so far, where the script takes more than one request."""
    later: tuple[Block, ...] = ()
    """The rest of the source, so that a part is written knowing where the story goes."""

    @property
    def keys(self) -> list[int]:
        return [block.key for block in self.blocks if has_words(block.text)]

    def render(self) -> str:
        return layout.parts(
            earlier_source=layout.script(row.source for row in self.earlier),
            earlier_translation=layout.script(printed_blocks(self.earlier)),
            screenplay=layout.script(self.blocks, set(self.keys)),
            later_source=layout.script(self.later),
        )


@dataclass(frozen=True)
class ShownLine:
    speaker: str
    """As the source has it."""
    source: str
    sides: tuple[str, str] | None
    """Translations A and B, if the line is near one that is judged."""
    number: int = 0
    """Counts the judged lines of one request. 0 is context."""

    def render(self, text: str) -> str:
        number = f"[{self.number}]" if self.number else "-"
        return " ".join(filter(None, [number, self.speaker and f"{self.speaker}:", text]))


@dataclass(frozen=True)
class ShownScene:
    lines: tuple[ShownLine, ...]

    def render(self) -> str:
        source = "\n".join(line.render(line.source) for line in self.lines)
        texts = layout.parts(source=source, A=self._side(0), B=self._side(1))
        return layout.parts(scene=texts)

    def _side(self, side: int) -> str:
        shown: list[str] = []
        for line in self.lines:
            if line.sides:
                shown.append(line.render(line.sides[side]))
            elif shown and shown[-1] != "[…]":
                shown.append("[…]")
        return "\n".join(shown)


@dataclass(frozen=True)
class JudgePacket(Briefed):
    """Nothing in it says where either translation came from."""

    criteria: tuple[str, ...]
    scenes: tuple[ShownScene, ...]

    @property
    def numbers(self) -> list[int]:
        return [line.number for scene in self.scenes for line in scene.lines if line.number]

    def variables(self) -> dict[str, str]:
        return {**super().variables(), "criteria": layout.items(self.criteria)}

    def render(self) -> str:
        return "\n\n".join(scene.render() for scene in self.scenes)
