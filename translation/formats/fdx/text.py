"""The `<Text>` runs of a Final Draft paragraph, in both directions."""

from xml.etree.ElementTree import Element, SubElement

from translation.screenplay import emphasis
from translation.screenplay.emphasis import Spans, Style
from translation.screenplay.text import clean

REVISION_ID = "1"
_STYLES: dict[str, Style] = {"Bold": "bold", "Italic": "italic", "Underline": "underline"}


def read_text(
    paragraph: Element, *, one_line: bool = False, indented: bool = False
) -> tuple[str, Spans]:
    """A paragraph's own text, without outer white space unless it may be `indented`."""
    pieces = []
    for run in paragraph.findall("Text"):
        piece = clean(run.text or "")
        styles = [_STYLES[name] for name in run.get("Style", "").split("+") if name in _STYLES]
        pieces.append((piece.replace("\n", " ") if one_line else piece, styles))
    text, spans = emphasis.from_runs(pieces)
    if clean(text) != text:
        # A tone mark can be in a run of its own, apart from its letter.
        text, spans = emphasis.parse(clean(emphasis.mark(text, spans)))
    start = len(text) - len(text.lstrip("\n" if indented else None))
    return emphasis.cut(text, spans, start, len(text.rstrip()))


def read_paragraphs(holder: Element, separator: str) -> tuple[str, Spans]:
    """The paragraphs of a note or summary as one text."""
    texts = (read_text(each, one_line=separator != "\n") for each in holder.findall("Paragraph"))
    return emphasis.join(separator, (styled for styled in texts if styled[0]))


def is_revised(paragraph: Element) -> bool:
    return any(run.get("RevisionID", "0") not in ("", "0") for run in paragraph.findall("Text"))


def write_text(
    paragraph: Element, text: str = "", spans: Spans = (), *, revised: bool = False
) -> None:
    for piece, styles in list(emphasis.runs(text, spans)) or [("", frozenset())]:
        run = SubElement(paragraph, "Text")
        # XML cannot hold control characters, even escaped.
        run.text = clean(piece)
        if revised:
            run.set("RevisionID", REVISION_ID)
        if styles:
            run.set("Style", "+".join(name for name, style in _STYLES.items() if style in styles))
