"""Getting as much of a section done as a model will do."""

from collections.abc import Callable, Sequence

from agents.calls import Unanswerable
from agents.roles.base import Malformed
from translation.screenplay.model import Block
from translation.screenplay.sections import halve

MOST_SPLITS = 64
"""Enough to corner several refused lines in a section, without a call for every block."""


def in_pieces(blocks: Sequence[Block], attempt: Callable[[list[Block]], None]) -> dict[int, str]:
    """Attempt the blocks together, then in halves wherever that was too long or was refused.

    Pieces are attempted in order. Returns why each block that could not be done was given up.
    """
    given_up: dict[int, str] = {}
    pending = [list(blocks)]
    splits = 0
    while pending:
        piece = pending.pop()
        try:
            attempt(piece)
        except (Unanswerable, Malformed) as error:
            if isinstance(error, Unanswerable) and len(piece) > 1 and splits < MOST_SPLITS:
                splits += 1
                pending += reversed(halve(piece))
            else:
                given_up |= dict.fromkeys((block.key for block in piece), str(error))
    return given_up
