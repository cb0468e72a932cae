"""All the script text in a Fountain or FDX file, gathered without their readers."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from translation.formats.fountain.title_fields import standard_label
from translation.screenplay.text import clean

_FIELD = re.compile(r"^([^\n:]{1,30}):", re.MULTILINE)
_TITLE_PAGE_CHARACTERS = 5_000
# Final Draft's planning tools keep their text in paragraphs too, and never print it.
_NOT_SCRIPT = {"SceneArcBeats"}


def fountain_source(text: str) -> str:
    """The whole file, less the standard names of title fields, which are markup."""
    head, rest = text[:_TITLE_PAGE_CHARACTERS], text[_TITLE_PAGE_CHARACTERS:]
    return _FIELD.sub(lambda field: "" if standard_label(field[1]) else field[0], head) + rest


def fdx_source(root: Element) -> str:
    contents = [*root.iterfind("TitlePage/Content"), *root.iterfind("Content")]
    return clean("".join(piece for content in contents for piece in _pieces(content)))


def _pieces(element: Element) -> Iterator[str]:
    if element.tag == "Paragraph":
        yield "\n"
    elif element.tag == "Text":
        yield from element.itertext()
        return
    for child in element:
        if child.tag not in _NOT_SCRIPT:
            yield from _pieces(child)
        # No program prints words that stand outside a Text, but their loss has to be reported.
        if child.tail and not child.tail.isspace():
            yield f" {child.tail} "
