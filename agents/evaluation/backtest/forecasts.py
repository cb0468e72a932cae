"""What a backtest's calls will probably take: a role, the tokens read and the tokens written."""

from collections.abc import Sequence

from agents import layout
from translation.screenplay.scenes import Scene

_A_LINE, _A_READING = 45, 120


def _tokens(scenes: Sequence[Scene]) -> int:
    return sum(layout.tokens(layout.scene(scene.key, scene.source, ())) for scene in scenes)


def planting(scenes: Sequence[Scene], lines: int) -> tuple[str, float, float]:
    return "planter", 3 * _tokens(scenes), lines * _A_LINE


def auditing(scenes: Sequence[Scene]) -> list[tuple[str, float, float]]:
    size = _tokens(scenes)
    return [
        ("auditor_blind", 1.2 * size, len(scenes) * _A_READING),
        ("auditor", 3.3 * size, 0.4 * size),
    ]
