"""Reading a written PDF with PDFium, to see what a viewer would."""

from collections import defaultdict
from ctypes import c_double
from itertools import groupby
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from translation.formats.fountain.reader import parse
from translation.formats.options import Options
from translation.formats.writers import write_screenplay


class Glyph(NamedTuple):
    character: str
    left: float
    right: float
    baseline: float


def typeset(source, language="en", **options):
    script = parse(source) if isinstance(source, str) else source
    script.language = script.language or language
    return pypdfium2.PdfDocument(write_screenplay(script, ".pdf", Options(**options)))


def glyphs(page, *, spaces=False):
    """Every character that is drawn. PDFium's guesses at line ends are left out."""
    text = page.get_textpage()
    x, y = c_double(), c_double()
    found = []
    for index in range(text.count_chars()):
        # PDFium gives a hyphen at the end of a line as a control character.
        character = chr(raw.FPDFText_GetUnicode(text, index)).replace("\x02", "-")
        if character == " " and spaces and found:
            found.append(found[-1]._replace(character=" "))
        elif not character.isspace():
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            found.append(Glyph(character, x.value, text.get_charbox(index)[2], round(y.value, 1)))
    return found


def lines(page):
    """A page's lines in the order they are selected, with single spaces."""
    found = []
    for _, row in groupby(glyphs(page, spaces=True), lambda glyph: glyph.baseline):
        text, edge = "", 0
        for glyph in row:
            text += " " * (glyph.left - edge > 12) + glyph.character
            edge = glyph.right
        found.append(" ".join(text.split()))
    return found


def position(page, word):
    """Where a word starts, as inches from the left and points from the foot."""
    rows = defaultdict(list)
    for glyph in glyphs(page):
        rows[glyph.baseline].append(glyph)
    for row in rows.values():
        if (index := "".join(glyph.character for glyph in row).find(word)) >= 0:
            return round(row[index].left / 72, 2), row[index].baseline
    raise LookupError(word)
