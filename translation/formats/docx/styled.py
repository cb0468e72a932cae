"""Blocks from paragraphs whose styles say what they are."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from translation.formats.docx import names
from translation.formats.fountain.title_fields import caption
from translation.formats.lines.paragraphs import PAGE_BREAK, join_pieces
from translation.screenplay import emphasis
from translation.screenplay.cues import split_cue
from translation.screenplay.emphasis import Style
from translation.screenplay.headings import recognise, split_number, without_scene_words
from translation.screenplay.model import ONE_LINE, Block, Kind

_TABBED_NUMBER = re.compile(r"([A-Z]{0,2}\d[\w.-]{0,8}?)\.?\t+")


class Run(NamedTuple):
    text: str
    emphasis: frozenset[Style] = frozenset()
    style: str = ""


def own_blocks(template: Block, runs: list[Run]) -> list[Block]:
    """A paragraph of a file that this studio wrote. What looks like structure in it is text."""
    if template.kind is Kind.PAGE_BREAK:
        return [template, *_filled(Block(Kind.ACTION), runs)]
    if template.kind is Kind.HEADING:
        label, runs = _leading(runs, names.SCENE_NUMBER)
        number = "".join(run.text for run in label)
        number = number.strip() if "\t" in number else _spelled_out(number)
        headings = _filled(replace(template, number=number), runs)
        return headings if number else [_with_typed_number(block) for block in headings]
    if template.kind is Kind.DIALOGUE:
        direction, runs = _leading(runs, names.DIRECTION, names.REVISED_DIRECTION)
        return _filled(Block(Kind.PARENTHETICAL), direction) + _filled(template, runs)
    blocks = _filled(template, runs)
    if (before := caption(template.label)) and blocks and blocks[0].text.startswith(before):
        return [_from(blocks[0], len(before))]
    return blocks


def speech_blocks(runs: list[Run]) -> list[Block]:
    """The Korean layout's paragraph: a name, a tab, and what is said."""
    for index, run in enumerate(runs):
        name, tab, words = run.text.partition("\t")
        if tab:
            cue = [*runs[:index], run._replace(text=name)]
            said = [run._replace(text=words), *runs[index + 1 :]]
            return _filled(Block(Kind.CHARACTER), cue) + own_blocks(Block(Kind.DIALOGUE), said)
    return own_blocks(Block(Kind.DIALOGUE), runs)


def foreign_blocks(template: Block, runs: list[Run]) -> list[Block]:
    """A paragraph from another program, where a heading's number is typed as part of it."""
    blocks = _filled(template, runs)
    if template.kind is not Kind.HEADING or not blocks:
        return blocks
    block = _with_typed_number(blocks[0])
    if not block.number and (found := recognise(block.text)) and found.number:
        return [replace(_from(block, block.text.rfind(found.text)), number=found.number)]
    return [block]


def _leading(runs: list[Run], *styles: str) -> tuple[list[Run], list[Run]]:
    head = list(takewhile(lambda run: run.style in styles or not run.text, runs))
    return head, runs[len(head) :]


def _spelled_out(label: str) -> str:
    """The `12A` of `S#12A.`"""
    bare = label.strip().removeprefix("S#")
    return without_scene_words(bare).strip().removesuffix(".")


def _with_typed_number(block: Block) -> Block:
    if match := _TABBED_NUMBER.match(block.text):
        return replace(_from(block, match.end()), number=match[1])
    number, text = split_number(block.text)
    return replace(_from(block, len(block.text) - len(text)), number=number)


def _from(block: Block, start: int) -> Block:
    text, spans = emphasis.cut(block.text, block.spans, start, len(block.text))
    return replace(block, text=text, spans=spans)


def _filled(template: Block, runs: list[Run]) -> list[Block]:
    line_break = " " if template.kind in ONE_LINE else "\n"
    text, spans = join_pieces(
        (run.text.replace(PAGE_BREAK, "").replace("\n", line_break), run.emphasis) for run in runs
    )
    if not text.strip():
        return []
    start = len(text) - len(text.lstrip("\n" if template.kind is Kind.ACTION else None))
    text, spans = emphasis.cut(text, spans, start, len(text.rstrip()))
    revised = any(run.style.startswith(names.REVISED) and run.text.strip() for run in runs)
    if template.kind is Kind.CHARACTER:
        name, extensions = split_cue(text.rstrip(": ") or text)
        return [replace(template, text=name, extensions=extensions, revised=revised)]
    return [replace(template, text=text, spans=spans, revised=revised)]
