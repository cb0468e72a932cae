"""Cutting a block's text into runs, so that overlapping highlights and emphasis all show."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from translation.screenplay.emphasis import Span, Spans, Style


class Highlight(NamedTuple):
    start: int
    end: int
    kind: str
    card: str = ""
    """Which note or finding it opens."""


class Run(NamedTuple):
    text: str
    styles: tuple[Style, ...]
    highlights: tuple[Highlight, ...]


def cut_runs(text: str, spans: Spans, highlights: Sequence[Highlight]) -> list[Run]:
    """Cut at every edge. Runs never nest, which overlapping ranges could not do in HTML."""
    stretches: list[Span | Highlight] = [*spans, *highlights]
    edges = {0, len(text), *(edge for s in stretches for edge in (s.start, s.end))}
    return [
        Run(
            text[start:end],
            tuple(span.style for span in spans if span.start <= start < span.end),
            tuple(mark for mark in highlights if mark.start <= start < mark.end),
        )
        for start, end in pairwise(sorted(edges))
    ]
