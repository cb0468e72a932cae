"""Packets for the roles that find, word and explain locks and rules."""

from dataclasses import dataclass

from agents import layout
from agents.packets.base import Briefed, SourceOnly
from translation.screenplay.locked import Term
from translation.screenplay.model import Block


@dataclass(frozen=True)
class Candidate:
    """Something in the source that may need a lock."""

    kind: str
    source: str
    note: str = ""


@dataclass(frozen=True)
class ExtractorPacket(SourceOnly):
    script: tuple[Block, ...]

    def render(self) -> str:
        return layout.parts(script=layout.script(self.script))


@dataclass(frozen=True)
class EditorPacket(SourceOnly):
    candidates: tuple[Candidate, ...]

    def render(self) -> str:
        return layout.parts(candidates=_numbered(self.candidates))


@dataclass(frozen=True)
class LexiconPacket(Briefed):
    script: tuple[Block, ...]
    wanted: tuple[Candidate, ...]
    locks: tuple[Term, ...]

    def render(self) -> str:
        return layout.parts(
            script=layout.script(self.script),
            locks=layout.locks(self.locks, self.script),
            items=_numbered(self.wanted),
        )


@dataclass(frozen=True)
class Explainable:
    id: int
    kind: str
    source: str
    spellings: tuple[str, ...]
    """The target, then the alternatives."""
    reason: str
    query: str


@dataclass(frozen=True)
class ExplainerPacket(Briefed):
    locks: tuple[Explainable, ...]

    def render(self) -> str:
        lines = (
            f"[{lock.id} {lock.kind}] {lock.source}\n    Spellings: {' | '.join(lock.spellings)}"
            f"\n    Reason: {lock.reason}\n    Query: {lock.query}"
            for lock in self.locks
        )
        return layout.parts(items="\n".join(lines))


@dataclass(frozen=True)
class RulePacket(Briefed):
    vocabulary: str
    cast: tuple[str, ...]
    sentence: str

    def render(self) -> str:
        return layout.parts(
            vocabulary=self.vocabulary, cast="\n".join(self.cast), sentence=self.sentence
        )


@dataclass(frozen=True)
class DirectorLocksPacket(Briefed):
    cast: tuple[str, ...]
    relationships: tuple[str, ...]
    lexicon: tuple[str, ...]
    repeated: tuple[str, ...]
    """Set-ups, payoffs and lines to preserve."""
    locks: tuple[Term, ...]

    def render(self) -> str:
        return layout.parts(
            cast=layout.items(self.cast),
            relationships=layout.items(self.relationships),
            lexicon=layout.items(self.lexicon),
            planted=layout.items(self.repeated),
            locks=layout.locks(self.locks, ()),
        )


def _numbered(candidates: tuple[Candidate, ...]) -> str:
    return "\n".join(
        f"[{number} {item.kind}] {item.source}" + (f"\n    ({item.note})" if item.note else "")
        for number, item in enumerate(candidates, 1)
    )
