"""The packet for turning a wish into a run's parameters. It holds no script."""

from dataclasses import dataclass

from agents import layout
from agents.stages import PROFILES, STAGES


@dataclass(frozen=True)
class PlannerPacket:
    wish: str

    def variables(self) -> dict[str, str]:
        return {
            "stages": layout.items(f"{name}: {stage.does}" for name, stage in STAGES.items()),
            "profiles": layout.items(f"{n}: {', '.join(p.stages)}" for n, p in PROFILES.items()),
        }

    def render(self) -> str:
        return layout.parts(wish=layout.indent(self.wish))
