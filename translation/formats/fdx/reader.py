"""Final Draft XML to a screenplay."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from translation.errors import BadInput
from translation.screenplay import emphasis
from translation.screenplay.cues import cue_block
from translation.screenplay.emphasis import Spans, Style
from translation.screenplay.headings import split_number
from translation.screenplay.model import ONE_LINE, Block, Kind, Screenplay
from translation.screenplay.text import clean

_KINDS = {
    "scene heading": Kind.HEADING,
    "action": Kind.ACTION,
    "general": Kind.ACTION,
    "shot": Kind.ACTION,
    "cast list": Kind.ACTION,
    "character": Kind.CHARACTER,
    "parenthetical": Kind.PARENTHETICAL,
    "dialogue": Kind.DIALOGUE,
    "transition": Kind.TRANSITION,
    "lyrics": Kind.LYRIC,
    "new act": Kind.CENTERED,
    "end of act": Kind.CENTERED,
}
_STYLES: dict[str, Style] = {"Bold": "bold", "Italic": "italic", "Underline": "underline"}


def read(data: bytes) -> Screenplay:
    try:
        root = ElementTree.fromstring(data)
    except (ParseError, DefusedXmlException, ValueError) as error:
        raise BadInput(
            f"The FDX file is damaged ({error}). Save it again from Final Draft."
        ) from error
    if root.tag != "FinalDraft":
        raise BadInput("The file is XML, but not a Final Draft script.")

    script = Screenplay(title_page=_title_page(root))
    unknown: set[str] = set()
    # Only these paths are script text: notes and scene summaries nest paragraphs too.
    for paragraph in root.iterfind("Content/Paragraph"):
        if paragraph.get("StartsNewPage") == "Yes" and script.blocks:
            script.blocks.append(Block(Kind.PAGE_BREAK))
        script.blocks += _blocks(paragraph, unknown)
        pair = [
            b for p in paragraph.iterfind("DualDialogue/Paragraph") for b in _blocks(p, unknown)
        ]
        cues = [index for index, block in enumerate(pair) if block.kind is Kind.CHARACTER]
        for index in cues[1:2]:
            pair[index] = replace(pair[index], dual=True)
        script.blocks += pair
    script.warnings += [
        f"Paragraphs of type “{name}” were read as action." for name in sorted(unknown)
    ]
    return script


def _blocks(paragraph: Element, unknown: set[str]) -> Iterator[Block]:
    name = paragraph.get("Type", "Action")
    kind = _KINDS.get(name.casefold(), Kind.ACTION)
    text, spans = _text(paragraph, kind)
    if not text:
        return
    if name.casefold() not in _KINDS:
        unknown.add(name)
    revised = any(run.get("RevisionID", "0") != "0" for run in paragraph.iterfind("Text"))
    number = ""
    if kind is Kind.CHARACTER:
        yield cue_block(text, revised=revised)
        return
    if kind is Kind.HEADING and not (number := paragraph.get("Number", "").strip()):
        number, rest = split_number(text)
        text, spans = emphasis.cut(text, spans, len(text) - len(rest), len(text))
    if kind is Kind.ACTION and paragraph.get("Alignment") == "Center":
        kind = Kind.CENTERED
    yield Block(kind, text, spans, number=number, revised=revised)


def _text(paragraph: Element, kind: Kind) -> tuple[str, Spans]:
    pieces = []
    for run in paragraph.iterfind("Text"):
        piece = clean(run.text or "")
        styles = [_STYLES[name] for name in run.get("Style", "").split("+") if name in _STYLES]
        pieces.append((piece.replace("\n", " ") if kind in ONE_LINE else piece, styles))
    text, spans = emphasis.from_runs(pieces)
    indent = len(text) - len(text.lstrip("\n" if kind is Kind.ACTION else None))
    return emphasis.cut(text, spans, indent, len(text.rstrip()))


def _title_page(root: Element) -> list[Block]:
    """FDX has lines, not fields: centred ones are title, credit and author; the rest, contact."""
    labels = ["Title", "Credit", "Author", "Source"]
    fields: list[Block] = []
    for paragraph in root.iterfind("TitlePage/Content/Paragraph"):
        text, spans = _text(paragraph, Kind.TITLE_PAGE)
        if text:
            centred = paragraph.get("Alignment") == "Center"
            label = (labels.pop(0) if labels else "Notes") if centred else "Contact"
            fields.append(Block(Kind.TITLE_PAGE, text, spans, label=label))
    return fields
