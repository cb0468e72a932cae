"""Taking out what belongs to the page and not the script, wherever it was typed as lines."""

import re
from itertools import pairwise

from translation.formats.lines import shapes
from translation.formats.lines.model import Break, Line
from translation.screenplay.cues import split_cue
from translation.screenplay.headings import recognise
from translation.screenplay.model import Removed

PAGE_NUMBER = re.compile(
    r"[-–—] ?\d{1,4} ?[-–—]|(?:(?:page|trang|p\.) ?)?\d{1,4}[A-Z]?\.?(?: ?(?:/|of) ?\d{1,4})?",
    re.IGNORECASE,
)
_NUMBER = r"[A-Z]{0,2}\d{1,4}(?:[-.]\d{1,3})?[A-Z]{0,2}"
_BOTH_MARGINS = re.compile(rf"({_NUMBER})\.?\s+(\S.*?)(?:\t| {{2}})\s*(\1\.?)")
_RIGHT_MARGIN = re.compile(rf"(\S.*?)(?:\t| {{3}})\s*({_NUMBER})\.?")
_CONTINUED = re.compile(
    rf"(?:{_NUMBER}\.?\s+)?(?:\((?P<foot>[^()]+)\)|(?P<head>[^\d():]+):)"
    rf"(?: ?\(\d+\))?(?:\s+{_NUMBER}\.?)?"
)
_REVISION_MARK = re.compile(r"(?:\t| {3})\*$")
_LONGEST = 250


def strip_furniture(lines: list[Line]) -> tuple[list[Line], list[Removed]]:
    """Drop page numbers, CONTINUED and MORE, and lift what stands in the margins."""
    removed: list[Removed] = []
    for line in lines:
        if not line.block and len(line.text) <= _LONGEST:
            _lift_revision_mark(line)
    for find in (_page_numbers, _continued_marks, _more_marks):
        lines = _drop(lines, find(lines), removed)
    for line in lines:
        if not line.block and len(line.text) <= _LONGEST:
            removed += _lift_scene_number(line)
    return lines, removed


def is_continued_mark(text: str) -> bool:
    """`(CONTINUED)` at the foot of a page, or `12 CONTINUED: (2)` at the top of the next."""
    match = _CONTINUED.fullmatch(text) if len(text) < 50 else None
    return bool(match and shapes.is_continued(match["foot"] or match["head"]))


def _drop(lines: list[Line], reasons: dict[int, str], removed: list[Removed]) -> list[Line]:
    for index in sorted(reasons):
        line = lines[index]
        removed.append(Removed(reasons[index], line.text))
        for following in lines[index + 1 : index + 2]:
            following.opens_page = True
            following.resumes = reasons[index] == "MORE"
    return [line for index, line in enumerate(lines) if index not in reasons]


def _page_numbers(lines: list[Line]) -> dict[int, str]:
    """A number alone on its line may be spoken; a page's is dashed, or counts up with others."""
    numbers = {
        index: int(re.findall(r"\d+", line.text)[0])
        for index, line in enumerate(lines)
        if not line.block and PAGE_NUMBER.fullmatch(line.text)
    }
    apart = [i for i in numbers if lines[i].before is Break.BLANK or lines[i].opens_page]
    counting = {
        index
        for first, second in pairwise(apart)
        if numbers[second] == numbers[first] + 1 and second - first > 5
        for index in (first, second)
    }
    return {
        index: "page number"
        for index in numbers
        if index in counting
        or lines[index].text[0] in "-–—"
        or lines[index].opens_page
        or (index in apart and lines[index].indent > 50)
    }


def _continued_marks(lines: list[Line]) -> dict[int, str]:
    found = {}
    for index, line in enumerate(lines):
        if not is_continued_mark(line.text):
            continue
        at_page_edge = any(other.opens_page for other in lines[index : index + 2])
        # Under a cue, "(continued)" is a direction to the actor.
        close = index > 0 and line.text[0] == "(" and line.before < Break.BLANK
        under_cue = close and shapes.cue_name(lines[index - 1].text)
        stands_apart = line.before >= Break.SPACED or (":" in line.text and line.text.isupper())
        if not under_cue and (at_page_edge or (stands_apart and not line.block)):
            found[index] = "CONTINUED"
    return found


def _more_marks(lines: list[Line]) -> dict[int, str]:
    found = {}
    for index, (line, following) in enumerate(pairwise(lines)):
        if shapes.is_more(line.text):
            extensions = split_cue(following.text.partition("\t")[0])[1]
            resumed = any(map(shapes.is_continued, extensions))
            if resumed or following.opens_page or (line.text.isupper() and not line.block):
                found[index] = "MORE"
    return found


def _lift_revision_mark(line: Line) -> None:
    if line.text.endswith("*") and _REVISION_MARK.search(line.text):
        _keep(line, 0, len(line.text[:-1].rstrip()))
        line.revised = True


def _lift_scene_number(line: Line) -> list[Removed]:
    if "\t" not in line.text and "  " not in line.text:
        return []
    if match := _BOTH_MARGINS.fullmatch(line.text):
        line.number = match[1]
        _keep(line, *match.span(2))
        return [Removed("repeated scene number", match[3])]
    match = _RIGHT_MARGIN.fullmatch(line.text)
    if match and (found := recognise(match[1])) and found.sure and not found.number:
        line.number = match[2]
        _keep(line, *match.span(1))
    return []


def _keep(line: Line, start: int, end: int) -> None:
    kept = line.part(start, end)
    line.text, line.spans = kept.text, kept.spans
