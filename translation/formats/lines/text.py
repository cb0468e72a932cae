"""Plain text as lines."""

from itertools import pairwise

from translation.formats.lines import shapes
from translation.formats.lines.model import TAB_COLUMNS, Break, Document, Line
from translation.formats.lines.paragraphs import Flow
from translation.languages import meaning_anywhere
from translation.screenplay.model import Block, Kind, passages
from translation.screenplay.text import columns

_WIDEST_TYPED_PAGE = 100
_SHORTEST_FULL_LINE = 25
_TYPED_KINDS = {Kind.ACTION, Kind.CHARACTER}


def from_text(text: str) -> Document:
    flow = Flow()
    flow.add_text(text, (), Break.LINE)
    for line in flow.lines:
        line.end = line.indent + columns(line.text.expandtabs(TAB_COLUMNS))
    return Document(flow.lines, text, measure=_measure(flow.lines), is_plain=True)


def from_blocks(blocks: list[Block]) -> list[Line]:
    """What the Fountain reader made of a file, with all that it had to guess as lines again."""
    flow = Flow()
    for passage in passages(blocks):
        flow.separate(Break.BLANK)
        for block in passage:
            guessed = passage[0].kind in _TYPED_KINDS or ("\t" in block.text and not block.number)
            if guessed and block.kind is not Kind.NOTE:
                # Fountain makes four spaces of a tab (the spans need the length kept), and a cue
                # of a name whose whole speech is a direction.
                text = block.text.replace("    ", "   \t") + _brackets(block)
                flow.add_text(text, block.spans, Break.LINE)
            else:
                flow.add_blocks([block])
    return flow.lines


def _brackets(cue: Block) -> str:
    known = all(meaning_anywhere("extensions", extension) for extension in cue.extensions)
    return cue.suffix if known else "\t" + cue.suffix.lstrip()


def _measure(lines: list[Line]) -> float:
    """The width at which the text was wrapped, or 0 if its line breaks are the writer's own."""
    widest = max((line.end for line in lines), default=0)
    broken_sentences = sum(
        len(above.text) >= _SHORTEST_FULL_LINE
        and below.before is Break.LINE
        and below.text[0].islower()
        and not shapes.ends_sentence(above.text)
        for above, below in pairwise(lines)
    )
    return widest if widest <= _WIDEST_TYPED_PAGE and broken_sentences > len(lines) / 50 else 0
