"""Character cues: a name, and the extensions in brackets after it."""

import re

from translation.languages import LANGUAGES
from translation.screenplay.model import Block, Kind

LONGEST_CUE = 120
_LAST_EXTENSION = re.compile(r"\(([^()]*)\)$")


def split_cue(line: str) -> tuple[str, tuple[str, ...]]:
    """`LAN (V.O.) (tiếp)` is the name `LAN` with two extensions."""
    name = " ".join(line.split())
    extensions: list[str] = []
    while (match := _LAST_EXTENSION.search(name[-LONGEST_CUE:])) and match[0] != name:
        name = name[: -len(match[0])].rstrip()
        extensions.append(match[1].strip())
    return name, tuple(filter(None, reversed(extensions)))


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
