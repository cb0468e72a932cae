"""The criteria, and the seeded sample of lines that they are applied to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from agents.evaluation.versus.lines import Line
from agents.models import Evaluation
from translation.phrases import phrase
from translation.screenplay.model import Kind

CRITERIA = (
    phrase("It means what the source means, with the same feeling and subtext."),
    phrase("It sounds written in its own language: speech that an actor can say, lean action."),
    phrase("Its voice and form of address fit the speaker and the listener."),
    phrase("Jokes, images and rhythm work as they do in the source."),
    phrase("Length, closeness to the source’s wording and the spelling of names do not count."),
)
_SPEECHES_TO_AN_ACTION = 4
_LINES_BEFORE = 2


@dataclass(frozen=True)
class Pair:
    key: int
    scene: int
    """What the interval is clustered by."""
    kind: str
    speaker: str
    source: str
    first: str
    second: str
    first_is_a: bool
    """In the model's first reading. It holds for a whole scene, which is read as one."""
    first_is_left: bool
    """For the first person to judge. The next sees it the other way round."""
    before: Sequence[Sequence[str]] = ()
    """The lines that lead up to it, each as its speaker, source and two translations."""

    @property
    def is_identical(self) -> bool:
        return self.first == self.second


def comparable(lines: Sequence[Line]) -> list[Line]:
    """A line that one side lacks is an omission, and is counted apart."""
    return [line for line in lines if all(line.texts)]


def draw(lines: Sequence[Line], size: int, seed: int) -> list[Pair]:
    """Four speeches to each paragraph of action as far as they last, in a random order."""
    before, clusters = _leading_up(lines), _clusters(lines)
    random, lines = Random(seed), comparable(lines)
    spoken = _spread([line for line in lines if line.is_speech], random)
    action = _spread([line for line in lines if not line.is_speech], random)
    action = action[: max(size // (_SPEECHES_TO_AN_ACTION + 1), size - len(spoken))]
    drawn = spoken[: size - len(action)] + action
    random.shuffle(drawn)
    keys = {line.key for line in drawn}
    scenes = list(dict.fromkeys(line.scene for line in lines if line.key in keys))
    as_a = dict(zip(scenes, _balanced(len(scenes), random), strict=True))
    return [
        Pair(
            line.key,
            clusters[line.key],
            "speech" if line.is_speech else "action",
            line.speaker,
            line.source.text,
            *line.texts,
            first_is_a=as_a[line.scene],
            first_is_left=left,
            before=before[line.key],
        )
        for line, left in zip(drawn, _balanced(len(drawn), random), strict=True)
    ]


def sealed_pairs(evaluation: Evaluation) -> list[Pair]:
    return [Pair(**each) for each in evaluation.seal.data["pairs"]]


def _clusters(lines: Sequence[Line]) -> dict[int, int]:
    """Each line's scene. With no headings, a paragraph and the speeches after it stand for one.

    Prose would otherwise be a single cluster, from which no sample can give a verdict.
    """
    if any(line.kind is Kind.HEADING for line in lines):
        return {line.key: line.scene for line in lines}
    clusters, opening = {}, 0
    for line in lines:
        opening = opening if line.is_speech else line.key
        clusters[line.key] = opening
    return clusters


def _leading_up(lines: Sequence[Line]) -> dict[int, list[tuple[str, ...]]]:
    return {
        line.key: [
            # A line that only one side has would be a tell.
            (each.speaker, each.source.text, *(each.texts if all(each.texts) else ("", "")))
            for each in lines[max(place - _LINES_BEFORE, 0) : place]
            if each.scene == line.scene
        ]
        for place, line in enumerate(lines)
    }


def _spread(lines: Sequence[Line], random: Random) -> list[Line]:
    """Shuffled so that every scene gives one line before any gives a second."""
    scenes: dict[int, list[Line]] = {}
    for line in random.sample(lines, len(lines)):
        scenes.setdefault(line.scene, []).append(line)
    return [line for each in zip_longest(*scenes.values()) for line in each if line]


def _balanced(count: int, random: Random) -> list[bool]:
    """Coin tosses, of which each two in turn fall differently."""
    tosses = [toss for _ in range(0, count, 2) for toss in random.sample([True, False], 2)]
    return tosses[:count]
