"""Pairing off the numbers of a passage and its translation that have the same value."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence

from translation.gates.numbers.mentions import Mention, Reading

Pair = tuple[Mention, Mention]
_Readings = Callable[[Mention], Iterable[Reading]]
_NEIGHBOURS = 12
"""How far from its own place an unequal counterpart is sought, which keeps the work linear."""


def _measured(mention: Mention) -> list[Reading]:
    return [reading for reading in mention.readings if reading[0]]


def _main(mention: Mention) -> list[Reading]:
    return mention.readings


def _also(mention: Mention) -> tuple[Reading, ...]:
    return mention.also


_ROUNDS: tuple[tuple[_Readings, _Readings], ...] = (
    (_measured, _measured),
    (_main, _main),
    (_main, _also),
    (_also, _main),
)
"""The best evidence first, so that "3 days" takes 3일 and leaves 3명 for "3 men"."""


class Matching:
    """Each number is paired once. `source` and `target` hold those that are left, in order."""

    def __init__(self, source: Sequence[Mention], target: Sequence[Mention]) -> None:
        self.source, self.target = list(source), list(target)
        self.equals: list[Pair] = []

    def pair_equals(self, *, strays: bool) -> None:
        # A doubtful "ba" must not take the 3 that a sure "3" needs.
        for sure in ((True, True), (True, False), (False, True), (False, False)):
            source, target = (
                [m for m in side if m.sure is is_sure and (strays or not m.stray)]
                for side, is_sure in zip((self.source, self.target), sure, strict=True)
            )
            for of_source, of_target in _ROUNDS:
                if source and target and (pairs := _pair(source, of_source, target, of_target)):
                    self.equals += pairs
                    self._remove(pairs)
                    source, target = _without(source, pairs), _without(target, pairs)

    def split_compounds(self) -> None:
        self.source = [part for whole in self.source for part in whole.parts or (whole,)]
        self.target = [part for whole in self.target for part in whole.parts or (whole,)]

    def pair_by(
        self, test: Callable[[Mention, Mention], bool], among: Sequence[Mention] | None = None
    ) -> list[Pair]:
        """Pair off what is left of the translation with what is left of the source, or `among`."""
        source = self.source if among is None else among
        taken: dict[Mention, Mention] = {}
        for index, new in enumerate(self.target):
            middle = index * len(source) // len(self.target)
            nearby = source[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]
            if old := next((old for old in nearby if old not in taken and test(old, new)), None):
                taken[old] = new
        pairs = list(taken.items())
        self._remove(pairs)
        return pairs

    def _remove(self, pairs: Sequence[Pair]) -> None:
        self.source, self.target = _without(self.source, pairs), _without(self.target, pairs)


def without_equal(source: Sequence[Mention], target: Sequence[Mention]) -> set[Mention]:
    """The numbers, and parts of numbers, whose value the other side does not have even once."""
    sides = [[m for whole in side for m in (whole, *whole.parts)] for side in (source, target)]
    alone: set[Mention] = set()
    for ours, theirs in (sides, reversed(sides)):
        known = {reading for mention in theirs for reading in (*mention.readings, *mention.also)}
        alone.update(mention for mention in ours if known.isdisjoint(mention.readings))
    return alone


def _pair(
    source: Sequence[Mention], of_source: _Readings, target: Sequence[Mention], of_target: _Readings
) -> list[Pair]:
    waiting: defaultdict[Reading, deque[Mention]] = defaultdict(deque)
    for mention in target:
        for reading in of_target(mention):
            waiting[reading].append(mention)
    taken: dict[Mention, Mention] = {}
    for mention in source:
        for reading in of_source(mention):
            queue = waiting.get(reading)
            while queue and queue[0] in taken:
                queue.popleft()
            if queue:
                taken[queue.popleft()] = mention
                break
    return [(ours, theirs) for theirs, ours in taken.items()]


def _without(mentions: Sequence[Mention], pairs: Sequence[Pair]) -> list[Mention]:
    paired = {mention for pair in pairs for mention in pair}
    return [mention for mention in mentions if mention not in paired]
