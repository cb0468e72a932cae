"""Where everything goes in the chart of emotion by scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from review.reports.audit import SceneEmotion

WIDTH, HEIGHT = 800, 230
_LEFT, _TOP, _BOTTOM = 26, 10, 205
_LABELS_AT_MOST = 20


@dataclass(frozen=True)
class Column:
    emotion: SceneEmotion
    left: float
    width: float
    x: float
    source_y: float
    translation_y: float | None
    labelled: bool

    @property
    def left_share(self) -> float:
        return round(100 * self.left / WIDTH, 2)

    @property
    def width_share(self) -> float:
        return round(100 * self.width / WIDTH, 2)


@dataclass(frozen=True)
class Chart:
    columns: list[Column]
    width: int = WIDTH
    height: int = HEIGHT

    @property
    def levels(self) -> list[tuple[int, float]]:
        return [(level, _y(level)) for level in (1, 4, 7, 10)]

    @property
    def dot(self) -> float:
        return round(min(3.5, max(1.2, self.columns[0].width / 3)), 1)

    @property
    def source_line(self) -> str:
        return " ".join(f"{column.x},{column.source_y}" for column in self.columns)

    @property
    def translation_lines(self) -> list[str]:
        """The line breaks where a scene was not audited."""
        runs = groupby(self.columns, lambda column: column.translation_y is not None)
        return [" ".join(f"{c.x},{c.translation_y}" for c in run) for read, run in runs if read]


def chart_of(emotions: Sequence[SceneEmotion]) -> Chart | None:
    if not emotions:
        return None
    width = (WIDTH - _LEFT) / len(emotions)
    every = ceil(len(emotions) / _LABELS_AT_MOST)
    return Chart(
        [
            Column(
                emotion,
                left=round(_LEFT + n * width, 1),
                width=round(width, 1),
                x=round(_LEFT + (n + 0.5) * width, 1),
                source_y=_y(emotion.source),
                translation_y=_y(emotion.translation) if emotion.translation else None,
                labelled=n % every == 0,
            )
            for n, emotion in enumerate(emotions)
        ]
    )


def _y(level: int) -> float:
    return round(_BOTTOM - (level - 1) / 9 * (_BOTTOM - _TOP), 1)
