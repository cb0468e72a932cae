"""What the planter is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from agents import layout
from agents.packets.judging import BothPacket
from translation.screenplay.contracts import SceneContract


class Task(NamedTuple):
    key: int
    kind: str


@dataclass(frozen=True)
class PlanterPacket(BothPacket):
    contracts: Mapping[int, SceneContract]
    tasks: Mapping[int, Task]

    @property
    def originals(self) -> dict[int, str]:
        """By task, the translated words that it is to change."""
        texts = {key: text for scene in self.translation for key, text in scene.texts.items()}
        return {number: texts[task.key] for number, task in self.tasks.items()}

    def render(self) -> str:
        originals = self.originals
        tasks = {n: f"{t.kind} in block {t.key}: {originals[n]}" for n, t in self.tasks.items()}
        return layout.parts(
            **self._texts(),
            contracts=layout.contracts(self.contracts),
            tasks=layout.numbered(tasks),
        )
