"""Final Draft's title page, which has lines where a screenplay has named fields."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from translation.formats.fdx.text import read_text, write_text
from translation.formats.fountain.title_fields import caption, is_centred, printed
from translation.screenplay import emphasis
from translation.screenplay.emphasis import Spans
from translation.screenplay.model import Block, Kind

_LABEL = "StetField"
"""Our own attribute, which keeps a field's name. Other programs' pages are read by position."""

_ROWS, _ROWS_ABOVE_TITLE = 52, 18
_CREDIT = re.compile(r"(?:[\w ]{1,30} )?by:?|각본|극본|kịch bản|biên kịch|tác giả", re.IGNORECASE)
_SOURCE = re.compile(r"based |adapted |원작|dựa |phỏng |chuyển thể", re.IGNORECASE)
_COPYRIGHT = re.compile(r"©|\(c\) ?\d|copyright", re.IGNORECASE)
_DATE = re.compile(r"\bdraft\b|^[\w ,./-]{0,20}\b(?:19|20)\d\d\b[\d ./-]{0,8}$", re.IGNORECASE)


def write_title_page(root: Element, fields: Sequence[Block]) -> None:
    content = SubElement(SubElement(root, "TitlePage"), "Content")
    middle = [block for block in fields if is_centred(block)]
    foot = [block for block in fields if not is_centred(block)]
    spare = max(_ROWS - sum(block.text.count("\n") + 2 for block in fields), 0)
    above = min(spare, _ROWS_ABOVE_TITLE)
    for blanks, alignment, group in ((above, "Center", middle), (spare - above, "Left", foot)):
        for _ in range(blanks if group else 0):
            write_text(_paragraph(content, alignment))
        for block in map(printed, group):
            paragraph = _paragraph(content, alignment)
            paragraph.set(_LABEL, block.label)
            write_text(paragraph, block.text, block.spans)
            write_text(_paragraph(content, alignment))


def _paragraph(content: Element, alignment: str) -> Element:
    margins = {"LeftIndent": "1.00", "RightIndent": "7.50", "SpaceBefore": "0"}
    return SubElement(content, "Paragraph", margins, Alignment=alignment)


def read_title_page(root: Element) -> list[Block]:
    paragraphs = [(p, *read_text(p)) for p in root.findall("TitlePage/Content/Paragraph")]
    any_centred = any(text and p.get("Alignment") == "Center" for p, text, _ in paragraphs)
    fields: list[tuple[str, list[tuple[str, Spans]]]] = []
    seen: set[str] = set()
    above = ""
    for paragraph, text, spans in paragraphs:
        if not text:
            above = ""
            continue
        if label := paragraph.get(_LABEL, ""):
            start = len(text) - len(text.removeprefix(caption(label)))
            text, spans = emphasis.cut(text, spans, start, len(text))
        elif paragraph.get("Alignment") == "Center" or not (any_centred or fields):
            label = _guess_centred(text, above, seen)
        else:
            label = _guess_at_the_foot(text)
        if label != above:
            fields.append((label, []))
        fields[-1][1].append((text, spans))
        seen.add(above := label)
    return [
        Block(Kind.TITLE_PAGE, *emphasis.join("\n", lines), label=label) for label, lines in fields
    ]


def _guess_centred(text: str, above: str, seen: set[str]) -> str:
    if "Title" not in seen:
        return "Title"
    if _CREDIT.fullmatch(text):
        return "Credit"
    if _SOURCE.match(text):
        return "Source"
    if above == "Credit" or text.casefold().startswith(("by ", "written by ")):
        return "Author"
    return above or ("Notes" if "Author" in seen else "Author")


def _guess_at_the_foot(text: str) -> str:
    if _COPYRIGHT.search(text):
        return "Copyright"
    return "Draft date" if _DATE.search(text) else "Contact"
