"""Getting as much of a section done as a model will do."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from agents.calls import Unanswerable
from agents.roles.base import Malformed
from translation.screenplay.model import Block
from translation.screenplay.scenes import Scene
from translation.screenplay.sections import halve

MOST_SPLITS = 64
"""Enough to corner several refused lines in a section, without a call for every block."""

T = TypeVar("T", Block, Scene)


def in_pieces(blocks: Sequence[Block], attempt: Callable[[list[Block]], None]) -> dict[int, str]:
    """Attempt the blocks together, then in halves wherever that was too long or was refused.

    Pieces are attempted in order. Returns why each block that could not be done was given up.
    """
    return _narrow(blocks, attempt, halve)


def by_scenes(scenes: Sequence[Scene], attempt: Callable[[list[Scene]], None]) -> dict[int, str]:
    """The same, for work that cannot be done on less than a scene."""
    return _narrow(scenes, attempt, lambda s: (s[: len(s) // 2], s[len(s) // 2 :]))


def _narrow(
    whole: Sequence[T],
    attempt: Callable[[list[T]], None],
    split: Callable[[list[T]], tuple[list[T], list[T]]],
) -> dict[int, str]:
    given_up: dict[int, str] = {}
    pending = [list(whole)] if whole else []
    splits = 0
    while pending:
        piece = pending.pop()
        try:
            attempt(piece)
        except (Unanswerable, Malformed) as error:
            if isinstance(error, Unanswerable) and len(piece) > 1 and splits < MOST_SPLITS:
                splits += 1
                pending += reversed(split(piece))
            else:
                given_up |= dict.fromkeys((each.key for each in piece), str(error))
    return given_up
