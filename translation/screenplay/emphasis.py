"""Emphasis as spans over plain text, and its Fountain notation."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

Style = Literal["bold", "italic", "underline"]


class Span(NamedTuple):
    """A style over the code points from `start` up to `end`."""

    start: int
    end: int
    style: Style


Spans = tuple[Span, ...]

_TOGGLES: dict[str, tuple[Style, ...]] = {
    "*": ("italic",),
    "**": ("bold",),
    "***": ("bold", "italic"),
    "_": ("underline",),
}
_MARKS: dict[Style, str] = {"italic": "*", "bold": "**", "underline": "_"}
_TOKEN = re.compile(r"(\\[\\*_\[\]/]|\*+|_+)")
_ACTIVE_BACKSLASH = re.compile(r"\\(?=[\\*_\[\]/]|$)", re.MULTILINE)
_LINE = re.compile(r"[^\n]*\n?")
_LINE_CORE = re.compile(r"\S(?:[^\n]*\S)?")


def tidy(text: str, spans: Iterable[Span]) -> Spans:
    """Merge spans that touch, and keep each within a line and off outer white space.

    That is what every format can hold, so equal-looking text has equal spans.
    """
    merged: list[Span] = []
    for span in sorted(spans, key=lambda s: (s.style, s.start)):
        if merged and merged[-1].style == span.style and span.start <= merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return tuple(
        sorted(
            Span(core.start(), core.end(), span.style)
            for span in merged
            for core in _LINE_CORE.finditer(text, span.start, span.end)
        )
    )


def runs(text: str, spans: Spans) -> Iterator[tuple[str, frozenset[Style]]]:
    """Cut text at every span's edge, giving each piece with its styles."""
    edges: dict[int, set[Style]] = {0: set(), len(text): set()}
    for span in spans:
        for edge in (span.start, span.end):
            edges.setdefault(edge, set()).symmetric_difference_update({span.style})
    styles: frozenset[Style] = frozenset()
    for start, end in pairwise(sorted(edges)):
        styles ^= edges[start]
        yield text[start:end], styles


def from_runs(pieces: Iterable[tuple[str, Iterable[Style]]]) -> tuple[str, Spans]:
    """Join styled pieces into plain text and tidy spans."""
    parts: list[str] = []
    spans: list[Span] = []
    length = 0
    for piece, styles in pieces:
        spans += [Span(length, length + len(piece), style) for style in styles]
        parts.append(piece)
        length += len(piece)
    text = "".join(parts)
    return text, tidy(text, spans)


def join(separator: str, texts: Iterable[tuple[str, Spans]]) -> tuple[str, Spans]:
    """Like `str.join`, keeping each text's emphasis."""
    pieces: list[tuple[str, Iterable[Style]]] = []
    for text, spans in texts:
        pieces += [(separator, ()), *runs(text, spans)]
    return from_runs(pieces[1:])


def cut(text: str, spans: Spans, start: int, end: int) -> tuple[str, Spans]:
    """Return `text[start:end]` with the emphasis that falls inside it."""
    piece = text[start:end]
    inside = (s for s in spans if s.start < end and s.end > start)
    moved = (Span(max(s.start - start, 0), min(s.end, end) - start, s.style) for s in inside)
    return piece, tidy(piece, moved)


def parse(marked: str) -> tuple[str, Spans]:
    """Read Fountain emphasis. A mark with no partner on its line is ordinary text."""
    if not _TOKEN.search(marked):
        return marked, ()
    return from_runs(piece for line in _LINE.findall(marked) for piece in _parse_line(line))


def _parse_line(line: str) -> Iterator[tuple[str, frozenset[Style]]]:
    tokens = [token for token in _TOKEN.split(line) if token]
    paired: dict[int, set[Style]] = {}
    opened: dict[Style, int] = {}
    for index, token in enumerate(tokens):
        can_close = index > 0 and not tokens[index - 1][-1].isspace()
        can_open = index + 1 < len(tokens) and not tokens[index + 1][0].isspace()
        for style in _TOGGLES.get(token, ()):
            if style in opened and can_close:
                paired.setdefault(opened.pop(style), set()).add(style)
                paired.setdefault(index, set()).add(style)
            elif can_open:
                opened[style] = index

    styles: frozenset[Style] = frozenset()
    for index, token in enumerate(tokens):
        if index in paired:
            styles ^= paired[index]
            yield "".join(_MARKS[s] for s in _TOGGLES[token] if s not in paired[index]), styles
        elif token[0] == "\\" and _TOKEN.fullmatch(token):
            yield token[1], styles
        else:
            yield token, styles


def mark(text: str, spans: Spans) -> str:
    """Write Fountain emphasis, so that `parse` gives back the same text and spans.

    Other tools print some backslashes, so `2 * 3` and `my_file` go without if they can.
    """
    if not spans and not any(character in text for character in "\\*_"):
        return text
    for escaped in ("", "*", "_"):
        if parse(marked := _mark(text, spans, escaped)) == (text, spans):
            return marked
    return _mark(text, spans, "*_")


def _mark(text: str, spans: Spans, escaped: str) -> str:
    out: list[str] = []
    before: frozenset[Style] = frozenset()
    for piece, styles in [*runs(text, spans), ("", frozenset[Style]())]:
        changed = before ^ styles
        stars = "**" * ("bold" in changed) + "*" * ("italic" in changed)
        line = "_" * ("underline" in changed)
        out.append(line + stars if "underline" in styles else stars + line)
        literal = _ACTIVE_BACKSLASH.sub(r"\\\\", piece)
        for character in escaped:
            literal = literal.replace(character, "\\" + character)
        out.append(literal)
        before = styles
    return "".join(out)
