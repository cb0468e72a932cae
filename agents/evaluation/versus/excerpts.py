"""What a judge is shown around the sampled lines."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from agents.evaluation.versus.lines import Line
from agents.evaluation.versus.sample import Pair
from agents.packets.versus import ShownLine, ShownScene

BEFORE, AFTER = 3, 1
"""How many lines of each translation are shown around one that is judged."""
LONGEST_REQUEST = 36_000
"""In characters of scenes, which leaves a whole request under 45,000 with the longest brief."""
_LONGEST_EXCERPT = 16_000
_LABEL = 10


@dataclass(frozen=True)
class Excerpt:
    """A scene with a sampled line in it, or a stretch of a very long one."""

    lines: tuple[Line, ...]
    judged: tuple[int, ...]
    first_is_a: bool

    def near(self, keys: Collection[int]) -> set[int]:
        """The lines whose translations go with these. One that a side lacks would be a tell."""
        places = [place for place, line in enumerate(self.lines) if line.key in keys]
        around = (self.lines[max(place - BEFORE, 0) : place + AFTER + 1] for place in places)
        return {line.key for lines in around for line in lines if all(line.texts)}

    def shown(self, numbers: Iterator[int], *, swapped: bool) -> ShownScene:
        near, turned = self.near(self.judged), self.first_is_a == swapped
        return ShownScene(
            tuple(
                ShownLine(
                    line.speaker,
                    line.source.text,
                    (line.texts[turned], line.texts[not turned]) if line.key in near else None,
                    next(numbers) if line.key in self.judged else 0,
                )
                for line in self.lines
            )
        )


def excerpts_of(lines: Sequence[Line], pairs: Sequence[Pair]) -> list[Excerpt]:
    as_a = {pair.key: pair.first_is_a for pair in pairs if not pair.is_identical}
    return [
        Excerpt(tuple(stretch), judged, as_a[judged[0]])
        for _, scene in groupby(lines, lambda line: line.scene)
        for stretch in _stretches(list(scene))
        if (judged := tuple(line.key for line in stretch if line.key in as_a))
    ]


def batches_of(excerpts: Sequence[Excerpt]) -> list[list[Excerpt]]:
    batches: list[list[Excerpt]] = []
    room = 0
    for excerpt in excerpts:
        length = len(excerpt.shown(count(1_000), swapped=False).render()) + 2
        if length > room:
            batches.append([])
            room = LONGEST_REQUEST
        batches[-1].append(excerpt)
        room -= length
    return batches


def _stretches(lines: list[Line]) -> list[list[Line]]:
    texts = (text for line in lines for text in (line.source.text, *line.texts, line.speaker * 3))
    if len(lines) == 1 or sum(len(text) + _LABEL for text in texts) <= _LONGEST_EXCERPT:
        return [lines]
    return _stretches(lines[: len(lines) // 2]) + _stretches(lines[len(lines) // 2 :])
