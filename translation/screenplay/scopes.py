"""A set of scenes, as a person types it."""

import re
from collections.abc import Sequence

from translation.errors import BadInput
from translation.phrases import phrase
from translation.screenplay.model import Block, Kind, scenes


def keys_in_scenes(blocks: Sequence[Block], typed: str) -> tuple[int, ...]:
    """The blocks of scenes such as `3-7, 12A`: by their printed numbers, else by position."""
    groups = [scene for scene in scenes(blocks) if scene[0].kind is Kind.HEADING]
    printed = any(scene[0].number for scene in groups)
    names = [scene[0].number.upper() if printed else str(n) for n, scene in enumerate(groups, 1)]

    chosen: set[int] = set()
    for part in filter(
        None, re.split(r"[,;\s]+", re.sub(r"(?:(?<!\s)\s+)?[-–~]\s*", "-", typed.upper()))
    ):
        # 76-3 can be one scene's number.
        first, _, last = (part, "", "") if part in names else part.partition("-")
        if unknown := [name for name in (first, last or first) if not name or name not in names]:
            raise BadInput(
                phrase(
                    "There is no scene “{name}”. Give scenes like this: 3-7, 12.", name=unknown[0]
                )
            )
        start, end = names.index(first), names.index(last or first)
        if end < start:
            raise BadInput(
                phrase("Scene {last} comes before scene {first}.", last=last, first=first)
            )
        chosen.update(range(start, end + 1))
    return tuple(block.key for index in sorted(chosen) for block in groups[index])
