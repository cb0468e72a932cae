"""Lists a PDF's words with their positions: bytes on standard input, JSON on standard output.

PDFium is not thread-safe, and a bad file can hang or crash it, so it runs in a process of its own.
This file is run by its path and imports nothing of the studio's, which keeps its start short.
"""

import gc
import json
import math
import re
import sys
import unicodedata
from collections import Counter
from ctypes import POINTER, c_char, c_double, c_float, c_uint, cast, create_string_buffer
from functools import cache
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

Box = tuple[float, float, float, float]
"""Left, bottom, right, top."""

_BOLD = re.compile(rb"bold|black|heavy|demi|[-,]bd", re.IGNORECASE)
_ITALIC = re.compile(rb"italic|oblique|[-,](?:bd)?it\b", re.IGNORECASE)
_TOKEN = re.compile(r"\S+")
# PDFium puts these in place of a hyphen that ends a line.
_HYPHENS = str.maketrans("\x02\ufffe", "--")
_THICKEST_RULE = 2.5
_RECTANGLE_POINTS = 5
# PDFium keeps pointers to both of these. The list ends in a null.
_FONTS = create_string_buffer(bytes(Path(__file__).parent.parent / "typeset" / "fonts"))
_FONT_FOLDERS = (POINTER(c_char) * 2)(cast(_FONTS, POINTER(c_char)))


def _use_bundled_fonts() -> None:
    """Choose the stand-ins for fonts that a PDF does not embed.

    PDFium silently drops a syllable that is drawn alone if the stand-in has no glyph for it, and
    what it picks from the machine's fonts may have no Hangul at all.
    """
    pdfium.FPDF_DestroyLibrary()
    config = pdfium.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=_FONT_FOLDERS)
    pdfium.FPDF_InitLibraryWithConfig(config)


@cache
def _font_styles(name: bytes) -> str:
    return "b" * bool(_BOLD.search(name)) + "i" * bool(_ITALIC.search(name))


def _is_clipped(item: Any) -> bool:
    """Browsers draw a letter again on the next page if its tail reaches it, and mask the rest."""
    clip = pdfium.FPDFPageObj_GetClipPath(item)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
        if not 0 < count <= _RECTANGLE_POINTS:
            continue
        x, y, bottom, top = c_float(), c_float(), c_float(), c_float()
        heights = []
        for index in range(count):
            segment = pdfium.FPDFClipPath_GetPathSegment(clip, path, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            heights.append(y.value)
        pdfium.FPDFPageObj_GetBounds(item, x, bottom, y, top)
        if not min(heights) <= (bottom.value + top.value) / 2 <= max(heights):
            return True
    return False


class PageReader:
    """Groups one page's letters into words, and its words into runs that were drawn in one go."""

    def __init__(self, page: Any) -> None:
        self.page = page
        self.textpage = page.get_textpage()
        self.handle = self.textpage.raw
        self.text = self._text()
        self.runs: list[dict[str, Any]] = []
        self.overprinted: set[int] = set()
        self._drawn: dict[str, list[Box]] = {}
        self._last: Box = (math.inf,) * 4
        self._matrix = pdfium.FS_MATRIX()
        self._font_name = create_string_buffer(256)
        self._turns = self._quarter_turns() if page.get_rotation() else 0
        left, bottom, right, top = page.get_bbox()
        self.bounds = self._upright((left, bottom, right, top))

    def read(self) -> dict[str, Any]:
        for token in _TOKEN.finditer(self.text):
            self._read_token(*token.span())
        source = self.text
        if self.overprinted:
            source = "".join(c for i, c in enumerate(source) if i not in self.overprinted)
        rules, has_picture = self._graphics()
        return {
            "bounds": self.bounds,
            "runs": self.runs,
            "rules": rules,
            "has_picture": has_picture,
            "source": source,
            "overprinted": len(self.overprinted),
        }

    def _text(self) -> str:
        """One character for each of PDFium's indexes."""
        count = self.textpage.count_chars()
        text: str = self.textpage.get_text_range() if count else ""
        if len(text) != count:
            codes = (pdfium.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            text = "".join(chr(code) if 0 < code <= sys.maxunicode else "\ufffd" for code in codes)
        return text.translate(_HYPHENS)

    def _quarter_turns(self) -> int:
        """How most of the text is turned on a page that viewers are told to turn."""
        step = max(len(self.text) // 25, 1)
        turns = Counter(round(self._angle(i) / 90) % 4 for i in range(0, len(self.text), step))
        return max(turns, key=turns.__getitem__, default=0)

    def _angle(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self.handle, index, self._matrix)
        return math.degrees(math.atan2(self._matrix.b, self._matrix.a))

    def _upright(self, box: Box) -> Box:
        for _ in range(self._turns):
            box = (box[1], -box[2], box[3], -box[0])
        return box

    def _read_token(self, start: int, end: int) -> None:
        """PDFium's guesses at spaces are unsound, so a word is letters whose boxes touch."""
        text, handle, rect = self.text, self.handle, pdfium.FS_RECTF()
        get_box, turned = pdfium.FPDFText_GetLooseCharBox, self._turns
        indexes: list[int] = []
        first = last = self._last
        for index in range(start, end):
            get_box(handle, index, rect)
            box = (rect.left, rect.bottom, rect.right, rect.top)
            if turned:
                box = self._upright(box)
            if indexes:
                reach = (first[3] - first[1]) / 5
                level = -reach < box[1] - first[1] < reach
                if level and abs(box[0] - last[0]) < reach / 2 and text[index] == text[index - 1]:
                    self.overprinted.add(index)
                    continue
                if not (level and -2 * reach < box[0] - last[2] < reach):
                    if unicodedata.combining(text[index]) or "\udc00" <= text[index] <= "\udfff":
                        indexes.append(index)
                        continue
                    # The letters of a ligature share one box.
                    if box != last:
                        self._add_word(indexes, (first[0], first[1], last[2], first[3]))
                        indexes = []
            if not indexes:
                first = box
            indexes.append(index)
            last = box
        self._add_word(indexes, (first[0], first[1], last[2], first[3]))

    def _add_word(self, indexes: list[int], box: Box) -> None:
        start, end = indexes[0], indexes[-1] + 1
        doubled = len(indexes) < end - start or end in self.overprinted
        word = "".join(self.text[i] for i in indexes) if doubled else self.text[start:end]
        reach = (box[3] - box[1]) / 10
        places = self._drawn.setdefault(word, [])
        if any(abs(box[0] - x[0]) < reach and abs(box[1] - x[1]) < reach for x in places[-30:]):
            self.overprinted.update(indexes)
            return
        places.append(box)

        last, self._last = self._last, box
        level = abs(box[1] - last[1]) < 2 * reach and abs(box[3] - last[3]) < 2 * reach
        if not (level and -4 * reach < box[0] - last[2] < 15 * reach):
            self.runs.append(self._run(start))
        while end in self.overprinted:
            end += 1
        spaced = self.text[end : end + 1] == " " and self._is_drawn_after(end, word, box)
        styles = self._styles(word, indexes)
        if doubled:
            styles = [style + "b" for style in styles]
        self.runs[-1]["words"].append((word, round(box[0], 1), round(box[2], 1), spaced, styles))

    def _is_drawn_after(self, space: int, word: str, box: Box) -> bool:
        if pdfium.FPDFText_IsGenerated(self.handle, space):
            return False
        if word.isascii() or self._turns:
            return True
        # Spaces between Hangul are often drawn apart, in a Latin font, and listed out of place.
        pdfium.FPDFText_GetLooseCharBox(self.handle, space, rect := pdfium.FS_RECTF())
        return bool(abs(rect.left - box[2]) < (box[3] - box[1]) / 2)

    def _styles(self, word: str, indexes: list[int]) -> list[str]:
        """One entry for the whole word, or one for each letter if they differ."""
        # Fonts for Hangul seldom have a bold or italic, so programs fake them.
        style = self._font if word.isascii() else self._font_and_effects
        first = style(indexes[0])
        samples = {indexes[-1]} if word[0].isalnum() else {indexes[-1], indexes[len(word) // 2]}
        if len(word) == 1 or all(style(index) == first for index in samples):
            return [first]
        return [style(index) for index in indexes]

    def _font(self, index: int) -> str:
        name = self._font_name
        found = pdfium.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
        return _font_styles(name.value) if found else ""

    def _font_and_effects(self, index: int) -> str:
        mode = pdfium.FPDFTextObj_GetTextRenderMode(
            pdfium.FPDFText_GetTextObject(self.handle, index)
        )
        pdfium.FPDFText_GetMatrix(self.handle, index, self._matrix)
        slanted = not self._turns and self._matrix.c > 0.1 * abs(self._matrix.d)
        stroked = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        return self._font(index) + ("b" if stroked else "") + ("i" if slanted else "")

    def _run(self, index: int) -> dict[str, Any]:
        angle = (self._angle(index) - 90 * self._turns + 180) % 360 - 180
        matrix = self._matrix
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (
            math.hypot(matrix.a, matrix.b) or 1
        )
        x, y = c_double(), c_double()
        pdfium.FPDFText_GetCharOrigin(self.handle, index, x, y)
        red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
        pdfium.FPDFText_GetFillColor(self.handle, index, red, green, blue, alpha)
        return {
            "baseline": round(self._upright((x.value, y.value, x.value, y.value))[1], 1),
            "size": round(pdfium.FPDFText_GetFontSize(self.handle, index) * scale, 1),
            "angle": round(angle),
            "lightness": round((0.3 * red.value + 0.6 * green.value + 0.1 * blue.value) / 255, 2),
            "opacity": round(alpha.value / 255, 2),
            "clipped": _is_clipped(pdfium.FPDFText_GetTextObject(self.handle, index)),
            "words": [],
        }

    def _graphics(self) -> tuple[list[Box], bool]:
        """The thin level strokes that may be underlining, and whether there is a picture."""
        rules, has_picture = [], False
        page, get_object, get_type = (
            self.page.raw,
            pdfium.FPDFPage_GetObject,
            pdfium.FPDFPageObj_GetType,
        )
        for index in range(pdfium.FPDFPage_CountObjects(page)):
            kind = get_type(item := get_object(page, index))
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
                pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
                box = self._upright((left.value, bottom.value, right.value, top.value))
                if box[3] - box[1] <= _THICKEST_RULE < box[2] - box[0]:
                    rules.append(box)
            elif kind != pdfium.FPDF_PAGEOBJ_TEXT:
                has_picture |= kind in (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM)
        return rules, has_picture


def extract(data: bytes, most_pages: int) -> dict[str, Any]:
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > most_pages:
            return {"error": "too long"}
        pages = []
        for page in document:
            pages.append(PageReader(page).read())
            page.close()
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        return {"error": "encrypted" if locked else "damaged"}
    return {"pages": pages}


if __name__ == "__main__":
    gc.disable()  # Nearly everything made here is kept until the process ends.
    _use_bundled_fonts()
    sys.stdout.write(json.dumps(extract(sys.stdin.buffer.read(), int(sys.argv[1]))))
