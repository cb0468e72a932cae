"""What must survive in each scene, and the ledger of what is true so far."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from translation.languages.table import Language
from translation.languages.terms import fold
from translation.screenplay.model import Block
from translation.screenplay.scenes import Scene

Feeling = Literal[
    "calm",
    "amusement",
    "joy",
    "tenderness",
    "sadness",
    "unease",
    "suspense",
    "fear",
    "anger",
    "surprise",
]
Emotion = Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
MarkKind = Literal["joke", "subtext", "preserve", "setup", "payoff"]
FactKind = Literal["knows", "prop", "dead"]
Setting = Literal["", "interior", "exterior", "both"]


@dataclass(frozen=True)
class Beat:
    """A stretch of a scene, from one block up to the next beat."""

    start: int
    what: str
    feeling: Feeling
    emotion: Emotion


@dataclass(frozen=True)
class Mark:
    kind: MarkKind
    key: int
    quote: str
    note: str


@dataclass(frozen=True)
class Fact:
    """Something that a scene makes true."""

    kind: FactKind
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.subject} ({self.kind}): {self.text}"


@dataclass(frozen=True)
class SceneContract:
    intent: str = ""
    """Shown to translators, so it tells nothing that comes later."""
    opening: str = ""
    """Who is where as the scene opens. Shown to the translators of its neighbours."""
    function: str = ""
    must_survive: tuple[str, ...] = ()
    beats: tuple[Beat, ...] = ()
    marks: tuple[Mark, ...] = ()
    ledger: tuple[Fact, ...] = ()
    addressees: dict[int, str] = field(default_factory=dict)
    """Who each speech is said to, by its cue's key."""
    setting: Setting = ""
    """Inferred, for a heading that has none."""


def covering(beats: Iterable[Beat], scene: Scene) -> tuple[Beat, ...]:
    """The beats that start in this scene, in order, stretched to leave none of it out."""
    by_start = {beat.start: beat for beat in beats}
    inside = [by_start[key] for key in scene.keys if key in by_start]
    return (replace(inside[0], start=scene.key), *inside[1:]) if inside else ()


def beat_keys(contract: SceneContract, scene: Scene) -> dict[int, list[int]]:
    """The blocks of each beat, by the key that it starts at."""
    spans: dict[int, list[int]] = {beat.start: [] for beat in contract.beats}
    start = scene.key
    for key in scene.keys:
        start = key if key in spans else start
        spans[start].append(key)
    return spans


def by_importance(ledger: Sequence[Fact]) -> list[Fact]:
    """A death matters however long ago it was; of the rest, the latest matter most."""
    return sorted(ledger, key=lambda fact: fact.kind == "dead")[::-1]


class Story:
    """A script's scenes with their contracts."""

    def __init__(
        self, scenes: Sequence[Scene], contracts: Mapping[int, SceneContract], language: Language
    ) -> None:
        self.scenes, self.contracts, self.language = scenes, contracts, language
        self._positions = {scene.key: position for position, scene in enumerate(scenes)}
        self._facts: dict[str, list[tuple[int, Fact]]] = {}
        for position, scene in enumerate(scenes):
            for fact in contracts.get(scene.key, SceneContract()).ledger:
                self._facts.setdefault(fold(fact.subject, language), []).append((position, fact))

    def in_section(self, section: int) -> list[Scene]:
        return [scene for scene in self.scenes if scene.section == section]

    def neighbour(self, scene: Scene, step: int) -> Scene | None:
        position = self._positions[scene.key] + step
        return self.scenes[position] if 0 <= position < len(self.scenes) else None

    def ledger_before(self, scene: Scene, present: Iterable[Block]) -> list[Fact]:
        """What earlier scenes made true of the people and things in these blocks, oldest first."""
        text = fold("\n".join(block.text for block in present), self.language)
        before = self._positions[scene.key]
        dated = [
            (position, fact)
            for subject, facts in self._facts.items()
            if facts[0][0] < before and subject in text
            for position, fact in facts
            if position < before
        ]
        return [fact for _, fact in sorted(dated, key=lambda pair: pair[0])]

    def basis(self, scene: Scene) -> str:
        """Changes when a correction reaches this scene, in its own contract or by the ledger."""
        built_on = (self.contracts.get(scene.key), self.ledger_before(scene, scene.source))
        return hashlib.sha256(repr(built_on).encode()).hexdigest()[:16]

    def outdated(self, bases: Mapping[str, str]) -> list[Scene]:
        """The scenes whose basis, as it was stored by key, is no longer today's."""
        return [
            scene
            for scene in self.scenes
            if (basis := bases.get(str(scene.key))) and basis != self.basis(scene)
        ]
