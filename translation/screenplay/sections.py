"""Cutting a script into the runs of scenes that one call translates."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from translation.screenplay.model import SPOKEN, Block, Kind, passages, scenes
from translation.screenplay.text import columns

LINES_PER_PAGE = 54
SECTION_PAGES = 12
LONGEST_SCENE_PAGES = 20


def pages(blocks: Sequence[Block]) -> float:
    """Estimate the length in Hollywood pages, without typesetting."""
    lines = 0
    for block in blocks:
        width = 35 if block.kind in SPOKEN else 60
        lines += sum(ceil(columns(line) / width) or 1 for line in block.text.split("\n"))
        lines += 2 if block.kind is Kind.HEADING else block.kind not in SPOKEN
    return lines / LINES_PER_PAGE


def cut_sections(blocks: Sequence[Block]) -> list[list[Block]]:
    """Cut into sections of even length. Only a scene of over 20 pages is cut inside."""
    units: list[list[Block]] = []
    for scene in scenes(blocks):
        units += passages(scene) if pages(scene) > LONGEST_SCENE_PAGES else [scene]
    lengths = [pages(unit) for unit in units]
    total = sum(lengths)
    share = total / max(1, round(total / SECTION_PAGES))

    sections: dict[int, list[Block]] = {}
    for unit, length, end in zip(units, lengths, accumulate(lengths), strict=True):
        sections.setdefault(int((end - length / 2) / share), []).extend(unit)
    return list(sections.values())


def halve(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """Split two or more blocks near the middle: between scenes, else speeches, else blocks."""
    groupings = (scenes(blocks), passages(blocks), [[block] for block in blocks])
    groups = next(grouping for grouping in groupings if len(grouping) > 1)
    edges = accumulate(len(group) for group in groups[:-1])
    middle = min(edges, key=lambda edge: abs(2 * edge - len(blocks)))
    return list(blocks[:middle]), list(blocks[middle:])
