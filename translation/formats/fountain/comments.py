"""Lifting `[[notes]]` and `/* boneyard */` out of Fountain text, line by line."""

import re
from dataclasses import dataclass, field

EMPTY_BONEYARD = "/**/"
GUARD = "\u2060"
"""Where an empty boneyard stood. Clean text never holds this character.

Fountain has no way to say that a spoken `CUT TO:` or `@home` is only words. Every tool hides
an empty boneyard, so the writer puts one next to such a mark, and the reader then ignores the
mark. At the end of a line it also ends the block.
"""

_OPENER = re.compile(r"\\.|/\*|\[\[|\n")
# A note ends at "]]", and is no note if an empty line or another "[[" comes first.
_NOTE_END = re.compile(r"\\.|\]\]|\[\[|\n\n")


@dataclass(slots=True)
class Line:
    text: str = ""
    notes: list[str] = field(default_factory=list)


def lift_comments(source: str) -> tuple[list[Line], list[str]]:
    """Return the lines, each with the notes that were on it, and the boneyard's contents."""
    lines: list[Line] = []
    boneyard: list[str] = []
    parts: list[str] = []
    notes: list[str] = []
    source += "\n"
    last_boneyard_end = source.rfind("*/")
    position = 0
    while match := _OPENER.search(source, position):
        if match.start() > position:
            parts.append(source[position : match.start()])
        position = match.end()
        if match[0] == "\n":
            lines.append(Line("".join(parts), notes))
            parts, notes = [], []
        elif match[0] == "/*" and position <= last_boneyard_end:
            end = source.index("*/", position)
            boneyard.append(source[position:end].strip())
            if not parts and not notes and source.startswith("\n", end + 2):
                end += 1
            elif end == position:
                parts.append(GUARD)
            position = end + 2
        elif match[0] == "[[" and (end := _note_end(source, position)) >= 0:
            notes.append(source[position:end].replace(EMPTY_BONEYARD, ""))
            position = end + 2
            if parts and parts[-1].endswith(" ") and source.startswith(" ", position):
                position += 1
        else:
            parts.append(match[0])
    return lines, boneyard


def _note_end(source: str, start: int) -> int:
    for match in _NOTE_END.finditer(source, start):
        if match[0][0] != "\\":
            return match.start() if match[0] == "]]" else -1
    return -1
