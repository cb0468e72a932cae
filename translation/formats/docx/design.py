"""The page, fonts and styles of a written Word file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from io import BytesIO
from xml.sax.saxutils import quoteattr

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.section import Section
from docx.shared import Inches, Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

from translation.formats.docx import names
from translation.formats.docx.watermark import watermark_run
from translation.formats.options import Options
from translation.screenplay.model import SPOKEN, Kind
from translation.screenplay.text import columns, one_line

PAPER_SIZES = {"letter": (Inches(8.5), Inches(11)), "a4": (Mm(210), Mm(297))}
# Fonts that come with Word on Windows and macOS, and have every Vietnamese letter or Hangul.
TYPEWRITER_FONT = "Courier New"
PLAIN_FONT = "Arial"
HANGUL_FONT = "Malgun Gothic"

_CENTRE, _RIGHT = WD_ALIGN_PARAGRAPH.CENTER, WD_ALIGN_PARAGRAPH.RIGHT
_GREY = RGBColor(0x59, 0x59, 0x59)
_REVISION_FILL = "FFF2CC"
_W = nsdecls("w")


@dataclass(frozen=True)
class Look:
    """Indents are in inches from the margins, and space is in lines."""

    left: float = 0
    right: float = 0
    hanging: float = 0
    before: float = 1
    align: WD_ALIGN_PARAGRAPH | None = None
    bold: bool = False
    italic: bool = False
    grey: bool = False
    keep_with_next: bool = False
    then: Kind = Kind.ACTION
    """What pressing Enter starts."""


@dataclass(frozen=True)
class Design:
    font: str
    size: float
    leading: float
    left_margin: float
    looks: dict[Kind, Look]
    text_width: float = 0
    """In inches, where it is fixed whatever the paper. Otherwise the margins are equal."""


_SHARED = {
    Kind.ACTION: Look(),
    Kind.CENTERED: Look(align=_CENTRE),
    Kind.SECTION: Look(before=2, bold=True, grey=True, keep_with_next=True),
    Kind.SYNOPSIS: Look(italic=True, grey=True),
    Kind.NOTE: Look(left=0.5, grey=True),
    Kind.PAGE_BREAK: Look(before=0),
    Kind.TITLE_PAGE: Look(),
}
SPEECH_COLUMN = 1.2
_NAME_GAP, _WIDEST_NAME = 1.5, 10
"""In ems."""
DESIGNS = {
    "hollywood": Design(
        font=TYPEWRITER_FONT,
        size=12,
        leading=12,
        left_margin=1.5,
        text_width=6.05,
        looks=_SHARED
        | {
            Kind.HEADING: Look(before=2, bold=True, keep_with_next=True),
            Kind.CHARACTER: Look(left=2, right=0.25, keep_with_next=True, then=Kind.DIALOGUE),
            Kind.PARENTHETICAL: Look(1.6, 2, 0.1, 0, keep_with_next=True, then=Kind.DIALOGUE),
            Kind.DIALOGUE: Look(left=1, right=1.5, before=0, then=Kind.CHARACTER),
            Kind.LYRIC: Look(left=1, right=1.5, before=0, italic=True, then=Kind.LYRIC),
            Kind.TRANSITION: Look(right=0.4, align=_RIGHT, then=Kind.HEADING),
        },
    ),
    "korean": Design(
        font=PLAIN_FONT,
        size=11,
        leading=17.6,
        left_margin=1.18,
        looks=_SHARED
        | {
            Kind.HEADING: Look(before=1.5, bold=True, keep_with_next=True),
            Kind.ACTION: Look(before=0.6),
            Kind.CHARACTER: Look(before=0.4, bold=True, keep_with_next=True, then=Kind.DIALOGUE),
            Kind.PARENTHETICAL: Look(left=SPEECH_COLUMN, before=0, then=Kind.DIALOGUE),
            Kind.DIALOGUE: Look(left=SPEECH_COLUMN, before=0),
            Kind.LYRIC: Look(left=SPEECH_COLUMN, before=0, italic=True, then=Kind.LYRIC),
            Kind.TRANSITION: Look(before=0.6, align=_RIGHT, then=Kind.HEADING),
        },
    ),
}


def fitted(design: Design, cues: Iterable[str]) -> Design:
    """The run-in design, with speeches starting clear of the widest cue of ordinary length."""
    widest = max((width for width in map(_ems, set(cues)) if width <= _WIDEST_NAME), default=0)
    left = max(SPEECH_COLUMN, round(Pt((widest + _NAME_GAP) * design.size).inches, 1))
    spoken = {kind: replace(design.looks[kind], left=left) for kind in SPOKEN}
    return replace(design, looks=design.looks | spoken)


def _ems(text: str) -> float:
    """A generous guess, since the fonts are the reader's own."""
    return sum(1 if columns(c) == 2 else 0.75 if c.isalnum() else 0.35 for c in text)


def narrowed(look: Look) -> Look:
    """The same look in a column half the page wide."""
    return replace(look, left=look.left * 0.3, right=look.right * 0.1)


class StyledDocument:
    """An empty Word document that has the screenplay's styles and no others."""

    def __init__(self, design: Design, options: Options, language: str, title: str) -> None:
        self.design = design
        self.document = docx.Document()
        self._styles: dict[str, ParagraphStyle] = {}
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = title[:255], "", ""
        self._set_page(self.document.sections[0], options)
        self._set_defaults(language)
        self._add_block_styles()
        self._add_character_styles()

    @property
    def text_width(self) -> float:
        section = self.document.sections[-1]
        margins = (section.left_margin or 0) + (section.right_margin or 0)
        return ((section.page_width or 0) - margins) / Inches(1)

    def to_bytes(self) -> bytes:
        self.document.save(stream := BytesIO())
        return stream.getvalue()

    def style(self, name: str, look: Look, base: str = "Normal") -> ParagraphStyle:
        """The paragraph style of this name, which is made when it is first asked for."""
        if name in self._styles:
            return self._styles[name]
        style: ParagraphStyle = self.document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The id that python-docx derives drops spaces, so two labels could share one.
        style.style_id = f"Script{len(self._styles)}"
        style.base_style, style.quick_style = self.document.styles[base], True
        style.font.bold, style.font.italic = look.bold or None, look.italic or None
        style.font.color.rgb = _GREY if look.grey else None
        layout = style.paragraph_format
        layout.left_indent, layout.right_indent = Inches(look.left), Inches(look.right)
        layout.first_line_indent = Inches(-look.hanging)
        layout.space_before = Pt(look.before * self.design.leading)
        layout.alignment, layout.keep_with_next = look.align, look.keep_with_next
        self._styles[name] = style
        return style

    def add_header(self, section: Section, watermark: str, *, numbered: bool = True) -> None:
        section.header.is_linked_to_previous = False
        paragraph = section.header.paragraphs[0]
        paragraph.style = self.style("Page Number Line", Look(before=0, align=_RIGHT))
        if numbered:
            field = f'<w:fldSimple {_W} w:instr="PAGE"><w:r><w:t/></w:r></w:fldSimple>'
            paragraph._p.append(parse_xml(field))
        if watermark := one_line(watermark):
            paragraph._p.append(parse_xml(watermark_run(watermark, HANGUL_FONT)))

    def _set_page(self, section: Section, options: Options) -> None:
        width, section.page_height = PAPER_SIZES[options.paper]
        section.page_width = width
        left = self.design.left_margin
        right = width.inches - left - self.design.text_width if self.design.text_width else left
        section.left_margin, section.right_margin = Inches(left), Inches(right)
        section.top_margin = section.bottom_margin = Inches(1)
        section.header_distance = Inches(0.5)

    def _set_defaults(self, language: str) -> None:
        styles = self.document.styles
        for style in list(styles):
            if style.name not in ("Normal", "Default Paragraph Font", "Normal Table", "No List"):
                style.delete()
        # The template's lists refer to the styles that have just gone.
        self.document.part.numbering_part.element.clear()
        font = quoteattr(self.design.font)
        fonts = f'w:ascii={font} w:hAnsi={font} w:cs={font} w:eastAsia="{HANGUL_FONT}"'
        latin = quoteattr(language if language and language != "ko" else "en")
        run = f'<w:rPr {_W}><w:rFonts {fonts}/><w:lang w:val={latin} w:eastAsia="ko-KR"/></w:rPr>'
        # Hangul wraps between words, and gets no extra space beside digits or Latin letters.
        paragraph = (
            f'<w:pPr {_W}><w:widowControl/><w:wordWrap w:val="1"/>'
            '<w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/></w:pPr>'
        )
        for path, xml in (("w:rPrDefault", run), ("w:pPrDefault", paragraph)):
            (default,) = styles.element.xpath(f"w:docDefaults/{path}")
            default[:] = [parse_xml(xml)]
        normal = styles["Normal"]
        normal.element.extend([parse_xml(paragraph), parse_xml(run)])
        normal.font.size = Pt(self.design.size)
        # Twelve-point lines would clip stacked tone marks and Hangul.
        cramped = language not in ("", "en") and self.design.leading < 1.2 * self.design.size
        normal.paragraph_format.line_spacing = Pt(self.design.leading + 2 * cramped)
        normal.paragraph_format.line_spacing_rule = WD_LINE_SPACING.EXACTLY

    def _add_block_styles(self) -> None:
        looks = self.design.looks
        made = {kind: self.style(names.PARAGRAPH_STYLES[kind], looks[kind]) for kind in Kind}
        for kind, style in made.items():
            style.next_paragraph_style = made[looks[kind].then]
        made[Kind.PAGE_BREAK].paragraph_format.page_break_before = True
        made[Kind.PAGE_BREAK].paragraph_format.line_spacing = Pt(1)
        # Outline levels put the scenes in Word's navigation pane.
        for level, kind in enumerate((Kind.SECTION, Kind.HEADING)):
            outline = parse_xml(f'<w:outlineLvl {_W} w:val="{level}"/>')
            made[kind].element.get_or_add_pPr().append(outline)
        column = max(SPEECH_COLUMN, looks[Kind.DIALOGUE].left)
        hang = Look(left=column, hanging=column, before=0.4)
        self.style(names.SPEECH, hang).paragraph_format.tab_stops.add_tab_stop(Inches(hang.left))

    def _add_character_styles(self) -> None:
        for name in (
            *(names.SCENE_NUMBER, names.SPEAKER, names.DIRECTION),
            *(names.REVISED, names.REVISED_SPEAKER, names.REVISED_DIRECTION),
        ):
            style = self.document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
            style.font.bold = name.endswith(names.SPEAKER) or None
            if name.startswith(names.REVISED):
                shading = f'<w:shd {_W} w:val="clear" w:color="auto" w:fill="{_REVISION_FILL}"/>'
                style.element.get_or_add_rPr().append(parse_xml(shading))
