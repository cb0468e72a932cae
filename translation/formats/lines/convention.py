"""How a file types its speeches, inferred from all of it."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from translation.formats.lines import shapes
from translation.formats.lines.model import NEAR, Break, Line
from translation.screenplay.cues import ends_like_sentence, is_caseless_name
from translation.screenplay.model import Kind

T = TypeVar("T")

_LEAST_INDENT = 3
_MINORITY = 0.2
"""A way of typing speeches that is rarer than this, beside the usual one, is coincidence."""


@dataclass(frozen=True)
class Indents:
    """The columns of a Hollywood page."""

    margin: float
    cue: float
    dialogue: float
    direction: float


@dataclass(frozen=True)
class Convention:
    separators: frozenset[str] = frozenset()
    """What stands between a name and its speech, where they share a line."""
    stacked: bool = False
    """Whether names stand on their own lines, above their speeches."""
    indents: Indents | None = None
    tight: Break = Break.LINE
    """The usual break between a stacked cue and its speech."""
    set_apart: bool = True
    """Whether more than that stands before a cue, so that space shows where a speech ends."""
    speakers: Counter[str] = field(default_factory=Counter)


def infer_convention(lines: list[Line], headings: Collection[int]) -> Convention:
    free = [
        index
        for index, line in enumerate(lines)
        if index not in headings and not line.block and not line.kind
    ]
    inline = {
        index: speech for index in free if (speech := shapes.inline_speech(lines[index].text))
    }
    cues = _possible_cues(lines, set(free) - inline.keys(), set(free))
    margin = _margin(lines, headings, cues)
    indents = _indents(lines, cues, margin)
    if indents:
        inset = {i for i in free if lines[i].indent > margin + NEAR or lines[i].align == "center"}
        cues = {index: name for index, name in cues.items() if {index, index + 1} <= inset}
    else:
        # Without indents, a short line above someone else's speech is only a short line.
        names = Counter(speech.name for speech in inline.values())
        spoken = {i for i, x in inline.items() if names[x.name] > 1 or not x.name.isascii()}
        cues = {index: name for index, name in cues.items() if index + 1 not in spoken}
        if len(spoken) > len(cues):
            # Where most names share a line with their words, one that stands apart is a shot.
            cues = {i: name for i, name in cues.items() if lines[i + 1].before < Break.BLANK}

    styled = sum(line.block.kind is Kind.CHARACTER for line in lines if line.block)
    stacked = _weight(cues.values()) + styled + (len(cues) if indents else 0)
    weights = {
        separator: _inline_weight([s for s in inline.values() if s.separator == separator])
        for separator in {speech.separator for speech in inline.values()}
    }
    enough = _MINORITY * max([stacked, *weights.values()])
    separators = frozenset(name for name, weight in weights.items() if weight > enough)
    speakers = Counter(speech.name for speech in inline.values() if speech.separator in separators)
    if stacked <= enough or (separators and stacked < 2):
        return Convention(separators, speakers=speakers)

    speakers.update(cues.values())
    regular = [index for index, name in cues.items() if speakers[name] > 1] or list(cues)
    tight = max(Break.LINE, _commonest((lines[i + 1].before for i in regular), Break.LINE))
    usual = _commonest((lines[i].before for i in regular if i - 1 not in headings), Break.BLANK)
    return Convention(separators, True, indents, tight, usual > tight, speakers)


def _commonest(values: Iterable[T], default: T) -> T:
    return next((value for value, _ in Counter(values).most_common(1)), default)


def _possible_cues(lines: list[Line], own_line: set[int], free: set[int]) -> dict[int, str]:
    cues: dict[int, str] = {}
    capitalised: dict[int, str] = {}
    for index in sorted(own_line):
        line = lines[index]
        if index + 1 not in free or line.before is Break.WRAP:
            continue
        # "NO" under a cue is what is said.
        if index - 1 in cues and line.before <= Break.LINE:
            continue
        if name := shapes.cue_name(line.text):
            cues[index] = name
        elif name := shapes.capitalised_name(line.text):
            capitalised[index] = name
    counts = Counter(capitalised.values())
    recurring = {index: name for index, name in capitalised.items() if counts[name] > 1}
    return cues | recurring if len(recurring) > len(cues) else cues


def _margin(lines: list[Line], headings: Collection[int], cues: Collection[int]) -> float:
    """Where action starts. A heading's number may hang to the left of it."""
    openings = (
        lines[index + 1].indent
        for index in headings
        if index + 1 < len(lines) and index + 1 not in cues
    )
    leftmost = min((line.indent for line in lines), default=0)
    return _commonest((round(indent) for indent in openings), round(leftmost))


def _indents(lines: list[Line], cues: Collection[int], margin: float) -> Indents | None:
    pairs = []
    for index in cues:
        spoken = next((x for x in lines[index + 1 : index + 4] if x.text[:1] != "("), None)
        inset = lines[index].indent >= margin + _LEAST_INDENT or lines[index].align == "center"
        if spoken and inset:
            pairs.append((round(lines[index].indent), round(spoken.indent)))
    dialogue = _commonest((spoken for _, spoken in pairs), round(margin))
    agreeing = [cue for cue, spoken in pairs if abs(spoken - dialogue) <= NEAR]
    if dialogue < margin + _LEAST_INDENT or len(agreeing) < max(len(pairs) / 2, len(cues) / 5):
        return None
    directions = (round(lines[i + 1].indent) for i in cues if lines[i + 1].text[:1] == "(")
    return Indents(
        margin, _commonest(agreeing, dialogue), dialogue, _commonest(directions, dialogue)
    )


def _weight(names: Iterable[str]) -> float:
    """Evidence for stacked cues. People speak more than once; a stray short line does not."""
    return sum(
        count if count > 1 else 0 if _is_phrase(name) else 0.5
        for name, count in Counter(names).items()
    )


def _is_phrase(name: str) -> bool:
    return is_caseless_name(name) and (" " in name or ends_like_sentence(name))


def _inline_weight(speeches: list[shapes.Inline]) -> float:
    counts = Counter(speech.name for speech in speeches)

    def weight(speech: shapes.Inline) -> float:
        if counts[speech.name] > 1 or speech.separator == "tab" or speech.brackets:
            return 1
        if speech.separator == "spaces":
            return 0.5 if len(speeches) > 1 and is_caseless_name(speech.name) else 0
        return 0.5 if len(speeches) > 1 or not speech.name.isascii() else 0

    return sum(map(weight, speeches))
