"""What a Fountain line looks like, for the reader to obey and the writer to avoid."""

import re

from translation.languages import meaning_anywhere
from translation.screenplay import emphasis
from translation.screenplay.cues import LONGEST_CUE, is_caseless_name, split_cue
from translation.screenplay.headings import LONGEST_HEADING, Recognised, recognise, split_number

PAGE_BREAK = re.compile(r"={3,}")
TITLE_FIELD = re.compile(r"([^\W\d_][\w ]{0,30}):(.*)")
TITLE_LABELS = {
    **{
        label.casefold(): label
        for label in (
            *("Title", "Credit", "Author", "Authors", "Source", "Draft date", "Date"),
            *("Contact", "Copyright", "Notes", "Revision"),
        )
    },
    **dict.fromkeys(("제목", "tựa đề", "tên phim", "tiêu đề"), "Title"),
    **dict.fromkeys(("각본", "작가", "tác giả", "biên kịch"), "Author"),
}
_SCENE_NUMBER = re.compile(r"#([\w.\-]{1,12})#$")
_FORCED = re.compile(r"[!@~>#=]|\.(?=[^.\s])")


def plain(line: str) -> str:
    return emphasis.parse(line)[0]


def is_forced(line: str) -> bool:
    """Whether the line starts with a mark that says what it is."""
    return bool(_FORCED.match(line))


def split_scene_number(line: str) -> tuple[str, str]:
    match = _SCENE_NUMBER.search(line)
    return (match[1], line[: match.start()].rstrip()) if match else ("", line)


def heading(line: str) -> Recognised | None:
    """Read a stripped line as a heading. The result's text keeps its emphasis marks."""
    forced = line.startswith(".") and is_forced(line)
    if not forced and (len(line) > 2 * LONGEST_HEADING or line[:1] in "!@~>="):
        return None
    number, marked = split_scene_number(line[forced:])
    if forced:
        return Recognised(*((number, marked) if number else split_number(marked)), sure=True)
    bare = plain(marked)
    found = recognise(bare)
    # "#2. 놀이터" is a Korean heading, but "# 2 Midpoint" and "#2 Midpoint" are sections.
    if not found or (line[0] == "#" and (line.isascii() or not line[1].isdigit())):
        return None
    text = emphasis.mark(*emphasis.cut(*emphasis.parse(marked), bare.rfind(found.text), len(bare)))
    return Recognised(number or found.number, text, found.sure)


def is_transition(line: str) -> bool:
    """Whether an unforced line is a transition: capitals ending in `TO:`, or a table's word."""
    if len(line) > LONGEST_CUE or line != line.upper():
        return False
    # By the specification an unforced FADE IN: is action, and other tools print it so.
    if line.isascii() and line[1:2] != ".":
        return line.endswith("TO:")
    return line.endswith("TO:") or meaning_anywhere("transitions", line) is not None


def cue_name(line: str) -> str | None:
    """The name in an unforced line that has the shape of a cue."""
    if len(line) > LONGEST_CUE or is_forced(line):
        return None
    name = split_cue(plain(line).rstrip("^: "))[0]
    if is_caseless_name(name):
        return name
    capitals = name.isupper() and all(c.isupper() for c in name if c.isalpha())
    # "SUPER: 1967" and '"PRESENT DAY"' are captions.
    return name if capitals and not re.search(r'^[("“\[]|: |[!?]$', name) else None


def is_parenthetical(line: str) -> bool:
    """`(softly)` is one; `(softly) Go. (beat)` is a spoken line."""
    if "(" not in line[:5]:
        return False
    bare = plain(line)
    depth = 0
    for index, character in enumerate(bare):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return 0 < index == len(bare) - 1
    return False


def is_structural(line: str) -> bool:
    """Whether a line inside a paragraph could be taken for the start of another block."""
    return bool(
        is_forced(line)
        or is_parenthetical(line)
        or is_transition(line)
        or cue_name(line)
        or heading(line)
    )
