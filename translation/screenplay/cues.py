"""Character cues: a name, and the extensions in brackets after it."""

import re

from translation.languages import LANGUAGES
from translation.screenplay.model import Block, Kind

LONGEST_CUE = 120


def split_cue(line: str) -> tuple[str, tuple[str, ...]]:
    """`LAN (V.O.) (tiếp)` is the name `LAN` with two extensions."""
    name = " ".join(line.split())
    extensions: list[str] = []
    end = len(name)
    while name.endswith(")", 0, end):
        start = name.rfind("(", max(end - LONGEST_CUE, 0), end)
        if start <= 0 or ")" in (extension := name[start + 1 : end - 1]):
            break
        extensions.append(extension.strip())
        end = start - (name[start - 1] == " ")
    return name[:end], tuple(filter(None, reversed(extensions)))


def cue_block(line: str, *, dual: bool = False, revised: bool = False) -> Block:
    """Make a cue from its plain text. A colon after the name is not part of it."""
    name, extensions = split_cue(line.rstrip(": ") or line)
    return Block(Kind.CHARACTER, name, extensions=extensions, dual=dual, revised=revised)


def is_caseless_name(name: str) -> bool:
    """Whether this has the shape of a name in a script that has no capitals."""
    return any(
        language.caseless_name and re.fullmatch(language.caseless_name, name)
        for language in LANGUAGES.values()
    )


def ends_like_sentence(name: str) -> bool:
    """Whether a short unpunctuated line reads as a sentence (`비가 온다`) more than a name."""
    return any(
        language.sentence_ending and re.search(language.sentence_ending, name)
        for language in LANGUAGES.values()
    )
