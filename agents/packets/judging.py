"""Packets for the roles that see both texts, or what other judges said."""

from collections.abc import Mapping
from dataclasses import dataclass

from agents import layout
from agents.packets.analysis import Passage, script_of
from agents.packets.base import Briefed
from translation.screenplay.contracts import SceneContract
from translation.screenplay.locked import Term


@dataclass(frozen=True)
class BothPacket(Briefed):
    source: tuple[Passage, ...]
    translation: tuple[Passage, ...]

    def _texts(self) -> dict[str, str]:
        return {"source": script_of(self.source), "translation": script_of(self.translation)}


@dataclass(frozen=True)
class AdviserPacket(BothPacket):
    craft: str

    def render(self) -> str:
        return layout.parts(craft=layout.indent(self.craft), **self._texts())


@dataclass(frozen=True)
class ContinuityPacket(BothPacket):
    ledger: tuple[str, ...]

    def render(self) -> str:
        return layout.parts(ledger=layout.items(self.ledger), **self._texts())


@dataclass(frozen=True)
class AuditorPacket(ContinuityPacket):
    contracts: Mapping[int, SceneContract]
    readings: Mapping[int, SceneContract]

    def render(self) -> str:
        judged = layout.parts(
            contracts=layout.contracts(self.contracts),
            blind_reading=layout.contracts(self.readings),
        )
        return f"{super().render()}\n\n{judged}"


@dataclass(frozen=True)
class Asked:
    id: int
    question: str
    expected: str
    answer: str


@dataclass(frozen=True)
class GraderPacket:
    answers: tuple[Asked, ...]

    def variables(self) -> dict[str, str]:
        return {}

    def render(self) -> str:
        entries = {
            each.id: f"Question: {each.question}\nMeant: {each.expected}\nAnswer: {each.answer}"
            for each in self.answers
        }
        return layout.parts(answers=layout.numbered(entries))


@dataclass(frozen=True)
class Case:
    id: int
    scene: int
    summary: str


@dataclass(frozen=True)
class ArbiterPacket(BothPacket):
    contracts: Mapping[int, SceneContract]
    locks: Mapping[Term, str]
    """Each with its authority."""
    cases: tuple[Case, ...]
    recurring: tuple[str, ...]

    def render(self) -> str:
        locks = {
            term.id: f"{layout.locks([term], ())} (authority: {authority})"
            for term, authority in self.locks.items()
        }
        return layout.parts(
            **self._texts(),
            contracts=layout.contracts(self.contracts),
            locks=layout.numbered(locks),
            findings=layout.numbered({case.id: case.summary for case in self.cases}),
            recurring=", ".join(self.recurring),
        )
