"""Lifting `[[notes]]` and `/* boneyard */` out of Fountain text, line by line."""

import re
from dataclasses import dataclass, field

_OPENER = re.compile(r"\\.|/\*|\[\[|\n")
# A note ends at "]]", and is no note if an empty line or another "[[" comes first.
_NOTE_END = re.compile(r"\\.|\]\]|\[\[|\n\n")


@dataclass
class Line:
    text: str = ""
    notes: list[str] = field(default_factory=list)


def lift_comments(source: str) -> tuple[list[Line], list[str]]:
    """Return the lines, each with the notes that were on it, and the boneyard's contents."""
    lines = [Line()]
    boneyard: list[str] = []
    last_boneyard_end = source.rfind("*/")
    position = 0
    while match := _OPENER.search(source, position):
        line = lines[-1]
        line.text += source[position : match.start()]
        position = match.end()
        if match[0] == "\n":
            lines.append(Line())
        elif match[0] == "/*" and position <= last_boneyard_end:
            end = source.index("*/", position)
            boneyard.append(source[position:end].strip())
            position = end + 2
            if not line.text and source.startswith("\n", position):
                position += 1
        elif match[0] == "[[" and (end := _note_end(source, position)) >= 0:
            line.notes.append(source[position:end])
            position = end + 2
            if line.text.endswith(" ") and source.startswith(" ", position):
                position += 1
        else:
            line.text += match[0]
    lines[-1].text += source[position:]
    return lines, boneyard


def _note_end(source: str, start: int) -> int:
    for match in _NOTE_END.finditer(source, start):
        if match[0][0] != "\\":
            return match.start() if match[0] == "]]" else -1
    return -1
