"""A lock's target goes into the script letter for letter, so it cannot offer a choice."""

import re

_SIGNS = (re.compile(r"[^\W\d]\s*[/|]\s*[^\W\d]"), re.compile(r"[(\[（][^\W\d].*[)\]）]$"))


def choice_fault(target: str, *settled: str) -> str:
    """`settled` is the source or an earlier target, whose own slash or bracket may stay."""
    if any(sign.search(target) and not any(map(sign.search, settled)) for sign in _SIGNS):
        return (
            f"“{target}” would be printed exactly so. "
            "Give one wording, with no slash between choices and no gloss in brackets."
        )
    return ""
