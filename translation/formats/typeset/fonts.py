"""Which bundled font draws a character, and how wide it is there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from translation.screenplay.emphasis import Style

STAND_IN = "□"
_RULER_LENGTH = 1000
_FOLDER = Path(__file__).parent / "fonts"
# Joiners and variation selectors steer shaping, which these fonts do not need.
_SILENT = frozenset(map(chr, (0x200C, 0x200D, 0x200E, 0x200F, *range(0xFE00, 0xFE10))))


class Family(NamedTuple):
    """File names. All faces of a family have the same characters and widths."""

    regular: str
    bold: str = ""
    italic: str = ""
    bold_italic: str = ""


LATIN = Family(
    "Cousine_400Regular",
    "Cousine_700Bold",
    "Cousine_400Regular_Italic",
    "Cousine_700Bold_Italic",
)
HANGUL = Family("NanumGothicCoding_400Regular", "NanumGothicCoding_700Bold")
HANJA = Family("NotoSansKR-Hanja")


@cache
def load(name: str) -> TTFont:
    """Parse a font on first use, so that an English script never pays for Hangul."""
    font = TTFont(name, str(_FOLDER / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


@cache
def family_of(character: str) -> Family | None:
    for family in (LATIN, HANGUL, HANJA):
        if load(family.regular).face.charToGlyph.get(ord(character)):
            return family
    return None


def can_draw(character: str) -> bool:
    return character in "\n\t" or character in _SILENT or family_of(character) is not None


class Run(NamedTuple):
    """Text in one font. A family that lacks a face is slanted or thickened instead."""

    text: str
    length: int
    """How many characters it stands for, silent ones included."""
    font: str
    size: float
    slanted: bool
    thickened: bool


class _Glyph(NamedTuple):
    shown: str
    family: Family
    width: float


@dataclass(frozen=True)
class Typeface:
    """The bundled fonts at one size."""

    size: float
    square_size: float
    """For Hangul and Hanja, which fill the whole em and would touch on lines set solid."""
    spaces: Family = LATIN
    """Cousine's wide space opens holes between Korean words."""

    def edges(self, text: str) -> Sequence[float]:
        """The distance from the start of the text to each offset in it."""
        if len(text) <= _RULER_LENGTH and self._is_plain(text):
            return _ruler(self)
        known = {character: _glyph(character, self).width for character in set(text)}
        return list(accumulate(map(known.__getitem__, text), initial=0))

    def width(self, text: str) -> float:
        return self.edges(text)[len(text)]

    def _is_plain(self, text: str) -> bool:
        """Whether all of it is in one font at one width, which spares a look at each letter."""
        return self.spaces is LATIN and text.isascii() and text.isprintable()

    def runs(self, text: str, styles: frozenset[Style]) -> Iterator[Run]:
        if self._is_plain(text):
            yield self._run(text, len(text), LATIN, styles)
            return
        known = {character: _glyph(character, self) for character in set(text)}
        for family, glyphs in groupby(map(known.__getitem__, text), lambda glyph: glyph.family):
            shown = [glyph.shown for glyph in glyphs]
            yield self._run("".join(shown), len(shown), family, styles)

    def size_of(self, family: Family) -> float:
        return self.size if family is LATIN else self.square_size

    def _run(self, text: str, length: int, family: Family, styles: frozenset[Style]) -> Run:
        bold, italic = "bold" in styles, "italic" in styles
        upright = (bold and family.bold) or family.regular
        font = (italic and (family.bold_italic if bold else family.italic)) or upright
        load(font)
        slanted, thickened = italic and not family.italic, bold and not family.bold
        return Run(text, length, font, self.size_of(family), slanted, thickened)


@lru_cache(maxsize=16)
def _ruler(typeface: Typeface) -> list[float]:
    pitch = _glyph(" ", typeface).width
    return [index * pitch for index in range(_RULER_LENGTH + 1)]


@lru_cache(maxsize=1 << 15)
def _glyph(character: str, typeface: Typeface) -> _Glyph:
    if character in _SILENT:
        return _Glyph("", LATIN, 0)
    if character in " \t\n":
        shown, family = " ", typeface.spaces
    elif found := family_of(character):
        shown, family = character, found
    else:
        shown, family = STAND_IN, LATIN
    return _Glyph(shown, family, load(family.regular).stringWidth(shown, typeface.size_of(family)))
