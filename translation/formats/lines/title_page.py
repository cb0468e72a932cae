"""The lines at the front that name the film and its makers."""

import re
from dataclasses import replace
from itertools import takewhile

from translation.formats.lines import shapes
from translation.formats.lines.builder import join_lines
from translation.formats.lines.model import Break, Line
from translation.formats.lines.scenes import find_headings
from translation.languages import label_pattern
from translation.phrases import phrase
from translation.screenplay.model import Block, Kind, Removed

_MOST_LINES = 25
_LONGEST_LINE = 80
_DATE = re.compile(r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}|\b(?:19|20)\d\d\b|\bdraft\b", re.I)
_CONTACT = re.compile(r"\S@\S|\d[\d ()-]{8,}\d")
_COPYRIGHT = re.compile(r"©|\(c\)|copyright", re.IGNORECASE)


def split_title_page(lines: list[Line]) -> tuple[list[Block], list[Line], list[Removed]]:
    """Return the title page's fields, the lines after it, and the labels that were dropped."""
    front = _own_page(lines) or _opening_lines(lines)
    groups: list[tuple[str, list[Line]]] = []
    removed = []
    for line in front:
        label = _label(line, groups[-1][0] if groups else "")
        if label in ("Title", "Author") and (start := _after_label(line.text)):
            removed.append(Removed(phrase("title page label"), line.text[:start].strip()))
            line = line.part(start)
        if groups and groups[-1][0] == label:
            groups[-1][1].append(line)
        else:
            groups.append((label, [line]))
    fields = [Block(Kind.TITLE_PAGE, *join_lines(group), label=label) for label, group in groups]
    rest = lines[len(front) :]
    if front and rest:
        rest[0] = replace(rest[0], before=Break.BLANK)
    return fields, rest, removed


def _own_page(lines: list[Line]) -> list[Line]:
    """A first page with a few lines on it, and no scene or speech."""
    turns = (i for i, line in enumerate(lines[: _MOST_LINES + 1]) if i and line.opens_page)
    page = lines[: next(turns, 0)]
    if not page or find_headings(page) or any(line.block for line in page):
        return []
    if any(shapes.is_transition(line.text) or _is_cast_label(line) for line in page):
        return []
    if _is_sentence(page[0]):
        return page if any(map(_has_label, page)) else []
    sentences = sum(len(line.text) > _LONGEST_LINE / 2 and line.align == "left" for line in page)
    return page if _is_marked(page) or not sentences else []


def _opening_lines(lines: list[Line]) -> list[Line]:
    """Short lines above the script, where something shows that they are not its first action."""
    first_scene = min(find_headings(lines[: 4 * _MOST_LINES]), default=0)
    front = list(takewhile(_could_be_field, lines[: min(first_scene, _MOST_LINES)]))
    if front and _is_sentence(front[0]):
        return front if any(map(_has_label, front)) else []
    return front if front and _is_marked(front) else []


def _is_sentence(line: Line) -> bool:
    """An epigraph, or an opening in the dark, may be centred as a title is."""
    return line.text.endswith((".", ",")) and not line.text.isupper()


def _could_be_field(line: Line) -> bool:
    if line.block or len(line.text) > _LONGEST_LINE or _is_cast_label(line):
        return False
    if _has_label(line) or _DATE.search(line.text):
        return True
    speech = shapes.inline_speech(line.text)
    sentence = line.text.endswith(".") and line.align == "left"
    return not (sentence or speech or shapes.is_transition(line.text) or line.text[0].isdigit())


def _is_cast_label(line: Line) -> bool:
    return bool(label_pattern("cast").fullmatch(re.sub(r"^[\W\d]+|(?<!\W)\W+$", "", line.text)))


def _has_label(line: Line) -> bool:
    credit = label_pattern("credit").search(line.text)
    # "By" alone is too common a word to count in the middle of a line.
    is_credit = credit and (credit.start() == 0 or not credit[0].isascii() or len(credit[0]) > 2)
    return bool(is_credit or label_pattern("title").match(line.text.lstrip("[<")))


def _is_marked(front: list[Line]) -> bool:
    first = front[0]
    bold = any(span.style == "bold" and span.start == 0 for span in first.spans)
    return first.align == "center" or bold or any(map(_has_label, front))


def _after_label(text: str) -> int:
    label, colon, value = text.partition(":")
    named = any(label_pattern(name).fullmatch(label.strip()) for name in ("title", "credit"))
    return len(text) - len(value.lstrip()) if colon and value and named else 0


def _label(line: Line, previous: str) -> str:
    text = line.text
    close = line.before <= Break.LINE
    if not previous:
        return "Title"
    if label_pattern("credit").fullmatch(text.strip(" :")):
        return "Credit"
    if label_pattern("source").match(text):
        return "Source"
    if previous == "Credit" or _has_label(line):
        return "Author"
    if _COPYRIGHT.search(text):
        return "Copyright"
    if _DATE.search(text) and not (close and previous == "Contact"):
        return "Draft date"
    if _CONTACT.search(text):
        return "Contact"
    if close and previous != "Draft date":
        return previous
    if previous == "Title":
        return "Author"
    return "Notes" if line.align == "center" else "Contact"
