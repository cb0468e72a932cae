"""Word-level differences between two texts of one block."""

import re
from typing import NamedTuple

from diff_match_patch import diff_match_patch

_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\s+|.", re.DOTALL)


class Edit(NamedTuple):
    """The old text from `start` to `end` became the new text from `new_start` to `new_end`."""

    start: int
    end: int
    new_start: int
    new_end: int

    @property
    def growth(self) -> int:
        return (self.new_end - self.new_start) - (self.end - self.start)


def edits(old: str, new: str) -> list[Edit]:
    """Whole words that differ. Edits with only a space between them read as one."""
    if old == new:
        return []
    # The library compares characters, so each distinct word is stood in for by one.
    codes: dict[str, str] = {}

    def encode(text: str) -> str:
        return "".join(codes.setdefault(word, chr(len(codes))) for word in _TOKEN.findall(text))

    differences = diff_match_patch().diff_main(encode(old), encode(new), checklines=False)
    lengths = {code: len(word) for word, code in codes.items()}

    found: list[Edit] = []
    at_old = at_new = 0
    for operation, run in differences:
        length = sum(lengths[code] for code in run)
        start, new_start = at_old, at_new
        at_old += length * (operation != diff_match_patch.DIFF_INSERT)
        at_new += length * (operation != diff_match_patch.DIFF_DELETE)
        if operation != diff_match_patch.DIFF_EQUAL:
            if found and not old[found[-1].end : start].strip():
                start, _, new_start, _ = found.pop()
            found.append(Edit(start, at_old, new_start, at_new))
    return found
