"""How many readers there are, in what order, and what they will probably cost."""

from random import Random
from typing import Any

from agents.engines import get_engine

ENOUGH_TO_PASS = 36
"""With no hit on either side, 35 readers a side are the fewest that can pass."""
BY_HAND = 6
"""Where each reply is pasted. That catches a plain spoiler, but cannot pass."""
GRADED_AT_ONCE = 12
"""Readers from each side."""
_GUESS_TOKENS, _MARK_TOKENS, _SECRET_TOKENS, _BRIEFING_TOKENS = 120, 15, 150, 1500
_READ_SO_FAR = 0.7

Forecast = list[Any]
"""A role, the tokens that it reads and the tokens that it writes."""


def default_size(engine: str) -> int:
    return BY_HAND if get_engine(engine).name == "manual" else ENOUGH_TO_PASS


def batches(size: int, seed: int) -> list[list[bool]]:
    """Whether each reader has the packet. Every grader gets both sides, equally and shuffled."""
    random = Random(seed)
    pairs = (min(GRADED_AT_ONCE, size - done) for done in range(0, size, GRADED_AT_ONCE))
    return [random.sample([True, False] * count, 2 * count) for count in pairs]


def _tokens(text: str) -> int:
    return len(text.encode()) * 2 // 7


def finding(script: str) -> Forecast:
    return ["leak_finder", _tokens(script), _SECRET_TOKENS]


def reading(material: str) -> Forecast:
    return ["leak_reader", _tokens(material), _GUESS_TOKENS]


def grading(readers: int) -> Forecast:
    return ["leak_grader", readers * _GUESS_TOKENS, readers * _MARK_TOKENS]


def before_the_cut_is_known(script: str, size: int) -> list[Forecast]:
    without = reading(script[: int(len(script) * _READ_SO_FAR)])
    role, read, written = without
    with_packet = [role, read * 5 // 2 + _BRIEFING_TOKENS, written]
    return [without, with_packet] * size + [grading(len(each)) for each in batches(size, 0)]
