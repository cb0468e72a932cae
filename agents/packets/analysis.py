"""Packets for the roles that read the source and no translation."""

from collections.abc import Mapping
from dataclasses import dataclass

from agents import layout
from agents.packets.base import Briefed, SourceOnly
from translation.screenplay.contracts import SceneContract
from translation.screenplay.locked import Term
from translation.screenplay.model import Block
from translation.screenplay.scenes import Scene


@dataclass(frozen=True)
class Passage:
    """A scene's words in one language."""

    key: int
    blocks: tuple[Block, ...]
    beats: tuple[int, ...] = ()
    """The keys at which beats start. Where they start tells nothing of what they hold."""

    @classmethod
    def of_source(cls, scene: Scene, contract: SceneContract | None = None) -> "Passage":
        return cls(scene.key, scene.source, _starts(contract))

    @classmethod
    def of_translation(cls, scene: Scene, contract: SceneContract | None = None) -> "Passage":
        return cls(scene.key, scene.target, _starts(contract))

    @property
    def texts(self) -> dict[int, str]:
        return {block.key: block.shown for block in self.blocks}

    def render(self) -> str:
        return layout.scene(self.key, self.blocks, self.beats)


def _starts(contract: SceneContract | None) -> tuple[int, ...]:
    return tuple(beat.start for beat in contract.beats) if contract else ()


def script_of(passages: tuple[Passage, ...]) -> str:
    return "\n\n".join(passage.render() for passage in passages)


@dataclass(frozen=True)
class SourcePacket(SourceOnly):
    """For the structure writer, the detail writer and the address specialist."""

    scenes: tuple[Passage, ...]
    unset: tuple[int, ...] = ()
    """The scenes whose heading does not say whether they are inside or outside."""

    def render(self) -> str:
        return layout.parts(
            script=script_of(self.scenes), no_setting=", ".join(map(str, self.unset))
        )


@dataclass(frozen=True)
class DirectorPacket(SourceOnly):
    scenes: tuple[Passage, ...]
    drafts: Mapping[int, SceneContract]
    outline: tuple[str, ...]
    relationships: tuple[str, ...]

    def render(self) -> str:
        return layout.parts(
            outline=layout.items(self.outline),
            relationships=layout.items(self.relationships),
            script=script_of(self.scenes),
            drafts=layout.contracts({s.key: self.drafts[s.key] for s in self.scenes}),
        )


@dataclass(frozen=True)
class CulturePacket(Briefed):
    scenes: tuple[Passage, ...]
    names: tuple[Term, ...]

    def render(self) -> str:
        return layout.parts(locks=layout.locks(self.names, ()), script=script_of(self.scenes))
