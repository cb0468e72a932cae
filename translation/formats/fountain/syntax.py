"""What a Fountain line looks like, for the reader to obey and the writer to avoid.

Every function takes a line with its comments lifted and its outer white space stripped.
"""

import re
from functools import lru_cache

from translation.formats.fountain.comments import GUARD
from translation.languages import meaning_anywhere
from translation.screenplay import emphasis
from translation.screenplay.cues import LONGEST_CUE, is_caseless_name, split_cue
from translation.screenplay.emphasis import Spans
from translation.screenplay.headings import LONGEST_HEADING, Recognised, recognise, split_number

LONGEST_FORCED_CUE = 10 * LONGEST_CUE
PAGE_BREAK = re.compile(r"={3,}")
TITLE_FIELD = re.compile(r"([^\W\d_][\w ]{0,30}):(.*)")
SCENE_NUMBER = re.compile(r"#([\w.\-]{1,12})#$")
ESCAPED_MARK = re.compile(r"\\[!@~>#=.(]")
_FORCED = re.compile(r"[!@~>#=]|\.(?=[^.\s])")
# Within a speech, "# Act Two" is a section, and "#1 fan!" and "!?" are spoken.
_FORCED_IN_SPEECH = re.compile(r"[@~>]|(?:#+|=) |={3,}$")
# "SUPER: 1967" and '"PRESENT DAY"' are captions.
_NOT_A_NAME = re.compile(r'^[("“\[]|: |[!?]$')
# Inside a paragraph, "Int. is short for interior." is a sentence.
_SENTENCE = re.compile(r"^[a-z]|[a-z]{2}[.!?]$")


def styled(marked: str) -> tuple[str, Spans]:
    return emphasis.parse(marked.replace(GUARD, ""))


def plain(marked: str) -> str:
    return styled(marked)[0]


def is_forced(line: str) -> bool:
    """Whether the line starts with a mark that says what it is."""
    return bool(_FORCED.match(line))


def heading(line: str) -> Recognised | None:
    """Read a line as a heading. The result's text keeps its emphasis marks."""
    forced = line.startswith(".") and is_forced(line)
    if not forced and (len(line) > 2 * LONGEST_HEADING or line[:1] in f"!@~>={GUARD}"):
        return None
    number, marked = "", line[forced:]
    if match := SCENE_NUMBER.search(marked):
        number, marked = match[1], marked[: match.start()].rstrip()
    if forced:
        return Recognised(*((number, marked) if number else split_number(marked)), sure=True)
    bare, spans = styled(marked)
    found = recognise(bare)
    # "#2. 놀이터" is a Korean heading, but "# 2 Midpoint" and "#2 Midpoint" are sections.
    if not found or (line[0] == "#" and (line.isascii() or not line[1].isdigit())):
        return None
    text = emphasis.mark(*emphasis.cut(bare, spans, bare.rfind(found.text), len(bare)))
    return Recognised(number or found.number, text, found.sure)


def is_transition(line: str) -> bool:
    """Whether an unforced line is a transition: capitals ending in `TO:`, or a table's word."""
    if len(line) > LONGEST_CUE or line != line.upper() or line.startswith(GUARD):
        return False
    # By the specification an unforced FADE IN: is action, and other tools print it so.
    if line.isascii() and line[1:2] != ".":
        return line.endswith("TO:")
    return line.endswith("TO:") or meaning_anywhere("transitions", line) is not None


def cue_name(line: str) -> str | None:
    """The name in an unforced line that has the shape of a cue."""
    return _cue_name(line) if len(line) <= LONGEST_CUE else None


# A feature has a thousand cues, but few different ones.
@lru_cache(maxsize=512)
def _cue_name(line: str) -> str | None:
    if is_forced(line) or line.startswith(GUARD):
        return None
    name = split_cue(plain(line).rstrip("^: "))[0]
    if not (is_caseless_name(name) or _is_capitals(name)):
        return None
    return None if line.endswith("TO:") or meaning_anywhere("transitions", line) else name


def _is_capitals(name: str) -> bool:
    capitals = name.isupper() and all(c.isupper() for c in name if c.isalpha())
    return capitals and not _NOT_A_NAME.search(name)


def is_parenthetical(line: str) -> bool:
    """`(softly)` is one; `(softly) Go. (beat)` is a spoken line."""
    if "(" not in line[:5] or line.startswith(GUARD):
        return False
    bare = plain(line)
    depth = 0
    for index, character in enumerate(bare):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return 0 < index == len(bare) - 1
    return False


def is_slug(line: str) -> bool:
    """Whether the line is a heading beyond doubt, even right under a cue's shape."""
    found = heading(line)
    return bool(found and found.sure and found.text == found.text.upper())


def interrupts(line: str, *, in_speech: bool) -> bool:
    """Whether the line starts a block with no blank line before it. Cues depend on the cast."""
    if found := heading(line):
        return found.sure and not (found.text.isascii() and _SENTENCE.search(found.text))
    return bool((_FORCED_IN_SPEECH if in_speech else _FORCED).match(line)) or is_transition(line)


def is_structural(line: str) -> bool:
    """Whether the line could be something other than action at the start of a paragraph."""
    return bool(is_forced(line) or is_transition(line) or cue_name(line) or heading(line))
