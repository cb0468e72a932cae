"""From a document's lines to a screenplay, or to prose."""

from dataclasses import replace

from translation.formats import limits
from translation.formats.lines.builder import Builder
from translation.formats.lines.classifier import Classifier
from translation.formats.lines.furniture import strip_furniture
from translation.formats.lines.model import Break, Document, Line, Reading
from translation.formats.lines.text import from_blocks
from translation.formats.lines.title_page import split_title_page
from translation.formats.lines.typed_columns import unfold_columns
from translation.formats.lines.wrapping import mark_wraps
from translation.screenplay.model import Block, Kind, Screenplay


def interpret(document: Document, *, prose: bool = False) -> Reading:
    limits.check_length(document.source)
    script = Screenplay(removed=list(document.removed), warnings=list(document.warnings))
    lines = document.lines
    if not prose:
        script.title_page, lines, labels = split_title_page(lines)
        lines, furniture = strip_furniture(lines, running=document.is_plain)
        script.removed += labels + furniture
        lines = unfold_columns(lines) if document.is_plain else lines
    if document.measure:
        mark_wraps(lines, document.measure)

    if prose:
        script.blocks = _paragraphs(lines)
    else:
        classifier = Classifier(lines)
        styled = Screenplay.of(classifier.read(), "")
        script.title_page += styled.title_page
        script.blocks = styled.blocks
        script.removed += classifier.builder.removed
    return Reading(script, document.source)


def reread_speeches(script: Screenplay) -> Screenplay:
    """Find the speeches that share a line with their names in what was read as Fountain."""
    classifier = Classifier(from_blocks(script.blocks))
    if not classifier.convention.separators:
        return script
    blocks = classifier.read()
    return replace(script, blocks=blocks, removed=script.removed + classifier.builder.removed)


def _paragraphs(lines: list[Line]) -> list[Block]:
    builder = Builder()
    for line in lines:
        if line.block:
            text = f"{line.block.number} {line.text}".lstrip()
            line = Line(text, () if line.block.number else line.block.spans, line.before)
        if line.text:
            builder.add(Kind.ACTION, line, joins=line.before <= Break.LINE)
    return builder.finish()
