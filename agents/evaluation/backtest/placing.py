"""Choosing, by the seed, where each defect and each paraphrase goes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil
from random import Random

from agents.evaluation.backtest import mechanical
from agents.evaluation.backtest.defects import PARAPHRASE, Plant
from translation.languages import Language
from translation.screenplay.contracts import Story, beat_keys
from translation.screenplay.model import Kind, passages
from translation.screenplay.rows import Row, folded
from translation.screenplay.scenes import Scene

ONE_IN = 6
"""At most one speech or action line in so many has a defect, so that a copy still reads as good."""
MOST_COPIES = 15
_MOVING = 5
"""The emotion from which a beat has enough to lose."""


def auditable(story: Story) -> list[Scene]:
    return [scene for scene in story.scenes if scene.key in story.contracts and scene.is_translated]


def lines_of(scenes: Iterable[Scene]) -> dict[int, Row]:
    """The action and dialogue by key, as the auditor reads it."""
    rows = (row for scene in scenes for row in scene.rows if row.target)
    return {row.key: folded(row) for row in rows if row.source.kind in (Kind.ACTION, Kind.DIALOGUE)}


def copies_for(size: int, lines: int) -> int:
    return min(MOST_COPIES, ceil(size / ceil(max(lines, 1) / ONE_IN)))


def place(story: Story, language: Language, size: int, seed: int) -> list[Plant]:
    """Up to `size` defects, the kinds taking turns, and as many paraphrases.

    No block has the same kind twice, so that a short script gives a small sample and not copies.
    """
    random, scenes = Random(seed), auditable(story)
    lines = lines_of(scenes)
    groups = (p for scene in scenes for p in passages(scene.source))
    played = [keys for group in groups if (keys := [b.key for b in group if b.key in lines])]
    copies = _Copies(played, copies_for(size, len(played)))
    options = {
        kind: [Plant(0, key, kind, text) for key, text in random.sample(found, len(found))]
        for kind, found in _options(story, lines, language, random).items()
    }
    paraphrases = options.pop(PARAPHRASE)
    return sorted(
        [*copies.fill(list(options.values()), size), *copies.fill([paraphrases], size)],
        key=lambda plant: (plant.copy, plant.key),
    )


def _options(
    story: Story, lines: dict[int, Row], language: Language, random: Random
) -> dict[str, list[tuple[int, str]]]:
    """For each kind, the blocks that could take it, with the new text where code writes it."""
    blocks = {key: row.target for key, row in lines.items() if row.target}
    long = [k for k, block in blocks.items() if len(block.text.split()) >= mechanical.FEWEST_WORDS]
    spoken = [key for key in long if blocks[key].kind is Kind.DIALOGUE] or long
    contracts = [(scene, story.contracts[scene.key]) for scene in auditable(story)]
    moving = {
        key
        for scene, contract in contracts
        for beat in contract.beats
        if beat.emotion >= _MOVING
        for key in beat_keys(contract, scene)[beat.start]
    }

    def marked(*kinds: str) -> list[int]:
        keys = {m.key for _, contract in contracts for m in contract.marks if m.kind in kinds}
        return [key for key in blocks if key in keys] or spoken

    written = {
        "joke": marked("joke"),
        "setup": marked("setup", "payoff"),
        "subtext": marked("subtext"),
        "emotion": [key for key in spoken if key in moving] or spoken,
        "address": spoken,
        "reversal": long,
        "invention": long,
        PARAPHRASE: long,
    }
    cast = mechanical.cast_of(row for scene in story.scenes for row in scene.rows)
    coded = {
        "number": {k: mechanical.change_number(b, language, random) for k, b in blocks.items()},
        "name": {
            key: mechanical.swap_name(row, cast, story.language, language, random)
            for key, row in lines.items()
        },
        "omission": {key: mechanical.omit_sentence(block, random) for key, block in blocks.items()},
    }
    return {
        **{kind: [each for each in texts.items() if each[1]] for kind, texts in coded.items()},
        **{kind: [(key, "") for key in keys] for kind, keys in written.items()},
    }


class _Copies:
    """No two changes are neighbours in a copy, so that a finding can only mean one of them."""

    def __init__(self, played: list[list[int]], count: int) -> None:
        self._position = {key: n for n, keys in enumerate(played) for key in keys}
        self._room = ceil(len(played) / ONE_IN)
        self._taken: list[set[int]] = [set() for _ in range(count)]

    def fill(self, queues: list[list[Plant]], size: int) -> Iterator[Plant]:
        load = Counter[int]()
        while any(queues):
            for queue in filter(None, queues):
                if load.total() == size:
                    return
                if plant := self._seat(queue.pop(), load):
                    yield plant

    def _seat(self, plant: Plant, load: Counter[int]) -> Plant | None:
        at = self._position[plant.key]
        free = [
            copy
            for copy, taken in enumerate(self._taken)
            if load[copy] < self._room and taken.isdisjoint((at - 1, at, at + 1))
        ]
        if not free:
            return None
        copy = min(free, key=load.__getitem__)
        load[copy] += 1
        self._taken[copy].add(at)
        return replace(plant, copy=copy)


def planted(story: Story, plants: Iterable[Plant]) -> Story:
    """The story with these changes in its translation."""
    texts = {plant.key: plant.text for plant in plants}

    def changed(row: Row) -> Row:
        if row.key not in texts or not row.target:
            return row
        return replace(row, target=replace(row.target, text=texts[row.key], spans=()), added=())

    scenes = [replace(scene, rows=tuple(map(changed, scene.rows))) for scene in story.scenes]
    return Story(scenes, story.contracts, story.language)
