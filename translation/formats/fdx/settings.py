"""The parts of a Final Draft file that say how its pages look."""

from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from translation.formats.fdx.text import REVISION_ID
from translation.languages.table import Language

_PAPER_INCHES = {"letter": ("8.50", "11.00"), "a4": ("8.27", "11.69")}


class _Type(NamedTuple):
    left: float = 1.5
    right: float = 7.5
    lines_before: int = 1
    style: str = ""
    alignment: str = "Left"
    first_indent: float = 0
    paginate_as: str = ""
    followed_by: str = "Action"


_TYPES = {
    "General": _Type(lines_before=0, followed_by="General"),
    "Scene Heading": _Type(lines_before=2, style="AllCaps"),
    "Action": _Type(),
    "Character": _Type(3.5, 7.25, style="AllCaps", followed_by="Dialogue"),
    "Parenthetical": _Type(3, 5.5, 0, first_indent=-0.1, followed_by="Dialogue"),
    "Dialogue": _Type(2.5, 6, 0),
    "Transition": _Type(5.5, 7.1, 1, "AllCaps", "Right", followed_by="Scene Heading"),
    "Shot": _Type(style="AllCaps", paginate_as="Scene Heading"),
    "Lyrics": _Type(2.5, 6, 0, "Italic", paginate_as="Dialogue"),
}
_OUTLINE = _Type(style="Bold", paginate_as="Action")
_OUTLINE_BODY = _Type(style="Italic", paginate_as="Action")


def add_settings(root: Element, language: Language, paper: str) -> None:
    """Describe the page, and every paragraph type that `root` uses."""
    used = sorted({paragraph.get("Type", "") for paragraph in root.iter("Paragraph")})
    outline = {name: _OUTLINE for name in used if name.startswith("Outline")}
    if "Outline Body" in outline:
        outline["Outline Body"] = _OUTLINE_BODY
    font = _font("".join(root.itertext()))

    _add_page(root, paper)
    for name, spec in (_TYPES | outline).items():
        _add_type(root, name, spec, font)
    for run in root.findall("TitlePage/Content/Paragraph/Text"):
        run.attrib |= {"Font": font, "Size": "12"}
    _add_marks(root, language, font)


def _font(text: str) -> str:
    """Final Draft's own Courier has no Hangul, and few of the Vietnamese letters."""
    if any("가" <= character <= "힣" for character in set(text)):
        return "Malgun Gothic"
    western = all(c <= "ÿ" or not c.isalpha() for c in set(text))
    return "Courier Final Draft" if western else "Courier New"


def _add_page(root: Element, paper: str) -> None:
    margins = {"TopMargin": "72", "BottomMargin": "72", "HeaderMargin": "36", "FooterMargin": "36"}
    layout = SubElement(root, "PageLayout", margins, BreakDialogueAndActionAtSentences="Yes")
    width, height = _PAPER_INCHES[paper]
    SubElement(layout, "PageSize", Height=height, Width=width)

    shown = {"HeaderVisible": "Yes", "HeaderFirstPage": "No", "FooterVisible": "No"}
    header = SubElement(SubElement(root, "HeaderAndFooter", shown, StartingPage="1"), "Header")
    folio = SubElement(header, "Paragraph", Alignment="Right", RightIndent="-1.25")
    SubElement(folio, "DynamicLabel", Type="Page #")
    SubElement(folio, "Text").text = "."


def _add_type(root: Element, name: str, spec: _Type, font: str) -> None:
    settings = SubElement(root, "ElementSettings", Type=name)
    SubElement(
        settings, "FontSpec", {"Style": spec.style} if spec.style else {}, Font=font, Size="12"
    )
    SubElement(
        settings,
        "ParagraphSpec",
        Alignment=spec.alignment,
        FirstIndent=f"{spec.first_indent:.2f}",
        Leading="Regular",
        LeftIndent=f"{spec.left:.2f}",
        RightIndent=f"{spec.right:.2f}",
        SpaceBefore=str(12 * spec.lines_before),
        Spacing="1",
        StartsNewPage="No",
    )
    SubElement(
        settings, "Behavior", PaginateAs=spec.paginate_as or name, ReturnKey=spec.followed_by
    )


def _add_marks(root: Element, language: Language, font: str) -> None:
    """MORE and CONT'D, revision asterisks and scene numbers."""
    breaks = SubElement(root, "MoresAndContinueds")
    SubElement(breaks, "FontSpec", Font=font, Size="12")
    SubElement(
        breaks,
        "DialogueBreaks",
        AutomaticCharacterContinueds="No",
        BottomOfPage="Yes",
        DialogueBottom=f"({language.more})",
        DialogueTop=f"({language.word('extensions', 'continued')})",
        TopOfNext="Yes",
    )
    revisions = SubElement(
        root,
        "Revisions",
        ActiveSet=REVISION_ID,
        Location="7.75",
        RevisionMode="No",
        RevisionsShown="Active",
    )
    SubElement(revisions, "Revision", FullRevision="No", ID=REVISION_ID, Mark="*", Name="Revised")
    SubElement(
        root,
        "SceneNumberOptions",
        LeftLocation="0.75",
        RightLocation="7.38",
        ShowNumbersOnLeft="Yes",
        ShowNumbersOnRight="Yes",
    )
