"""A screenplay to Final Draft XML."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from translation.formats.fdx.settings import add_settings
from translation.formats.fdx.text import write_text
from translation.formats.fdx.title_page import write_title_page
from translation.formats.options import Options
from translation.languages import get_language
from translation.screenplay.dual import Group, pair_speeches, unpaired_warnings
from translation.screenplay.headings import split_number
from translation.screenplay.model import Block, Kind, Screenplay
from translation.screenplay.text import one_line

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="no" ?>\n'
_TYPES = {
    Kind.HEADING: "Scene Heading",
    Kind.CHARACTER: "Character",
    Kind.PARENTHETICAL: "Parenthetical",
    Kind.DIALOGUE: "Dialogue",
    Kind.TRANSITION: "Transition",
    Kind.LYRIC: "Lyrics",
    Kind.SYNOPSIS: "Outline Body",
}


def write(script: Screenplay, options: Options) -> bytes:
    root = Element("FinalDraft", DocumentType="Script", Template="No", Version="4")
    content = _Content(SubElement(root, "Content"))
    for group in pair_speeches(script.blocks):
        content.add(group)
    content.finish()
    if script.title_page:
        write_title_page(root, script.title_page)
    language = get_language(script.language or "en")
    add_settings(root, language, options.resolved(script.language).paper)
    indent(root)
    return f"{_DECLARATION}{tostring(root, 'unicode')}\n".encode()


def warnings(script: Screenplay) -> list[str]:
    return unpaired_warnings(script.blocks)


class _Content:
    """Adds paragraphs in order. Notes, summaries and page breaks ride on their neighbours."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.last: Element | None = None
        self.after_heading = False
        self.new_page = False

    def add(self, group: Group) -> None:
        parent = self.element
        if len(group) > 1:
            parent = SubElement(self._paragraph(parent, "General"), "DualDialogue")
        for passage in group:
            for block in passage:
                self._add_block(parent, block)
                self.after_heading = block.kind is Kind.HEADING

    def finish(self) -> None:
        if self.new_page or not len(self.element):
            self._blank()

    def _add_block(self, parent: Element, block: Block) -> None:
        if block.kind is Kind.PAGE_BREAK:
            if self.new_page:
                self._blank()
            self.new_page, self.last = True, None
        elif block.kind is Kind.NOTE:
            host = self._blank() if self.last is None else self.last
            note = SubElement(host, "ScriptNote")
            write_text(SubElement(note, "Paragraph"), block.text, block.spans)
        elif block.kind is Kind.SYNOPSIS and self.after_heading and self.last is not None:
            self.last.insert(0, properties := Element("SceneProperties"))
            summary = SubElement(SubElement(properties, "Summary"), "Paragraph")
            write_text(summary, block.text, block.spans)
        else:
            paragraph = self._paragraph(parent, _type(block))
            if block.kind is Kind.CENTERED:
                paragraph.set("Alignment", "Center")
            # An empty number says that "Scene 2: the sequel" is the heading's own text.
            if block.number or (block.kind is Kind.HEADING and split_number(block.text)[0]):
                paragraph.set("Number", one_line(block.number))
            write_text(paragraph, block.text + block.suffix, block.spans, revised=block.revised)

    def _paragraph(self, parent: Element, name: str) -> Element:
        self.last = SubElement(parent, "Paragraph", Type=name)
        if self.new_page:
            self.last.set("StartsNewPage", "Yes")
            self.new_page = False
        return self.last

    def _blank(self) -> Element:
        write_text(paragraph := self._paragraph(self.element, "Action"))
        return paragraph


def _type(block: Block) -> str:
    if block.kind is Kind.SECTION:
        return f"Outline {max(block.depth, 1)}"
    return _TYPES.get(block.kind, "Action")
