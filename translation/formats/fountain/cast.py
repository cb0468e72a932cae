"""Who speaks in a Fountain file, judged from the whole of it."""

from collections import Counter
from collections.abc import Sequence

from translation.formats.fountain import syntax
from translation.formats.fountain.comments import Line
from translation.screenplay.cues import ends_like_sentence, split_cue


def followed(lines: Sequence[Line]) -> list[bool]:
    """For each line, whether its paragraph goes on. A line of notes does not end one."""
    result = []
    goes_on = False
    for line in reversed(lines):
        result.append(goes_on)
        goes_on = bool(line.text.strip()) or (goes_on and bool(line.notes))
    return result[::-1]


def find_cast(lines: Sequence[Line]) -> set[str]:
    """Names sure enough to start a speech even with no blank line before them."""
    cast: set[str] = set()
    unsure: Counter[str] = Counter()
    opens, under_cue = True, False
    for line, goes_on in zip(lines, followed(lines), strict=True):
        text = line.text.strip()
        name = None
        if text.startswith("@") and len(text) <= syntax.LONGEST_FORCED_CUE:
            name = split_cue(syntax.plain(text[1:]).rstrip("^ "))[0]
            cast.add(name)
        elif text and goes_on and not under_cue and (name := syntax.cue_name(text)):
            if ends_like_sentence(name):
                unsure[name] += opens and " " not in name
            elif opens:
                cast.add(name)
            elif name[-1].isalnum() and len(name.split()) <= 3:
                unsure[name] += 1
        opens, under_cue = not text, opens and name in cast
    return cast | {name for name, count in unsure.items() if count > 1}
