"""Model-written scripts, and the ways that people type and print them."""

import textwrap
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches, Pt
from hwpx import HwpxDocument
from reportlab.lib.pagesizes import letter
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from translation.formats import typeset
from translation.formats.readers import read_screenplay

ENGLISH = [
    ("heading", "INT. FERRY OFFICE - NIGHT"),
    (
        "action",
        "Rain runs down the ticket window. ANA counts the coins in the drawer for the third "
        "time, and gets a third answer.",
    ),
    ("character", "ANA"),
    ("parenthetical", "(not looking up)"),
    ("dialogue", "The last boat left at nine, and there is nothing else until the fog lifts."),
    ("character", "McCALL (O.S.)"),
    ("dialogue", "NO."),
    ("action", "THE DOOR"),
    ("action", "It swings open."),
    ("character", "McCALL"),
    ("dialogue", "Listen: I can row."),
    ("parenthetical", "(holding up both of his hands to the light)"),
    ("dialogue", "I used to."),
    ("transition", "CUT TO:"),
    ("heading", "EXT. PIER - DAWN"),
    ("character", "ANA"),
    ("dialogue", "This is only a draft."),
    ("action", "She folds the letter and puts it away."),
]
VIETNAMESE = [
    ("heading", "NỘI. NHÀ LAN - NGÀY"),
    ("action", "Nội dung bức thư đã nhòe vì nước mưa. Lan gấp nó lại rồi nhìn ra phía Hà Nội."),
    ("character", "LAN"),
    ("parenthetical", "(thở dài)"),
    ("dialogue", "Muộn rồi, chị đợi em ở bến phà từ sáng mà chẳng thấy ai tới cả."),
    ("character", "ÔNG TƯ (V.O.)"),
    ("dialogue", "Về thôi."),
    ("transition", "CUT TO:"),
    ("heading", "NGOẠI./NỘI. BẾN PHÀ - ĐÊM"),
    ("action", "Con phà cũ rời bến."),
    ("character", "LAN (tiếp)"),
    ("dialogue", "Em chưa nói xong."),
    ("character", "ÔNG TƯ"),
    ("dialogue", "Để mai hãy nói."),
]
KOREAN = [
    ("heading", "부엌 - 밤"),
    (
        "action",
        "냄비가 끓어 넘친다. 지우가 젖은 우산을 든 채로 뛰어 들어와 가스 불을 끄고 "
        "한참 동안 식탁 위의 편지를 내려다본다.",
    ),
    ("character", "지우"),
    ("parenthetical", "(웃으며)"),
    (
        "dialogue",
        "벌써 왔어? 오늘은 막차를 탄다고 해서 저녁은 나 혼자 먹으려고 했는데 "
        "이렇게 일찍 올 줄은 몰랐네.",
    ),
    ("character", "민호 (E)"),
    ("dialogue", "응"),
    ("character", "편의점주인"),
    ("dialogue", "우산 2개 값은 내고 가야지."),
    ("action", "지우가 지갑을 찾는다."),
    ("transition", "디졸브"),
    ("heading", "옥상 / 새벽"),
    ("character", "민호"),
    ("dialogue", "불 좀 꺼 줘."),
    ("character", "지우"),
    ("dialogue", "싫어. (사이) 조금만 더."),
]
INDENTS = {"character": 20, "parenthetical": 15, "dialogue": 10, "transition": 45}
WIDTHS = {"parenthetical": 22, "dialogue": 35}
SPOKEN = ("parenthetical", "dialogue")

for _name, _file in {
    "Latin": "Cousine_400Regular",
    "Latin-Bold": "Cousine_700Bold",
    "Latin-Italic": "Cousine_400Regular_Italic",
    "Hangul": "NanumGothicCoding_400Regular",
}.items():
    pdfmetrics.registerFont(TTFont(_name, Path(typeset.__file__).parent / f"fonts/{_file}.ttf"))


def outline(script):
    return [(block.kind, block.text + block.suffix) for block in script.blocks]


def read_text(text, name="script.txt", **options):
    return read_screenplay(text.encode(), name, **options)


def check(script, name):
    (found,) = [check for check in script.checks if check.name == name]
    return found


def removed(script):
    return {(item.reason, item.text): item.count for item in script.removed}


def stacked(blocks, indents=INDENTS, *, wrap=True):
    """Rows of (indent in columns, text), with None for a blank line."""
    rows = []
    for kind, text in blocks:
        rows += [] if kind in SPOKEN or not rows else [None]
        lines = textwrap.wrap(text, WIDTHS.get(kind, 60)) if wrap else [text]
        rows += [(indents.get(kind, 0), line) for line in lines]
    return rows


def run_in(blocks, separator="\t"):
    """Paragraphs in which a speech follows its speaker's name."""
    paragraphs = []
    for (kind, text), (above, _) in zip(blocks, [("", ""), *blocks], strict=False):
        if kind in SPOKEN:
            paragraphs[-1] += (separator if above == "character" else " ") + text
        else:
            paragraphs.append(text)
    return paragraphs


def as_text(rows):
    return "".join(" " * row[0] + row[1] + "\n" if row else "\n" for row in rows)


def as_pdf(pages, *, font="Latin", size=12, pitch=12, left=108, paper=letter, stamp=None, **kw):
    """`pages` holds rows as `stacked` makes them. A row may be a list of several cells."""
    canvas = Canvas(stream := BytesIO(), pagesize=paper, **kw)
    for number, rows in enumerate(pages, 1):
        if stamp:
            canvas.saveState()
            canvas.setFont(font, size)
            stamp(canvas, number)
            canvas.restoreState()
        canvas.setFont(font, size)
        for index, row in enumerate(rows):
            for indent, text in row if isinstance(row, list) else filter(None, [row]):
                canvas.drawString(left + 7.2 * indent, paper[1] - 84 - pitch * index, text)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def saved(document):
    document.save(stream := BytesIO())
    return stream.getvalue()


def as_docx(paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def laid_out_docx(blocks, *, centred_cues=False):
    """Indents and spacing set on each paragraph, with no styles and no empty paragraphs."""
    document = docx.Document()
    for kind, text in blocks:
        layout = document.add_paragraph(text).paragraph_format
        layout.space_before, layout.space_after = Pt(0 if kind in SPOKEN else 12), Pt(0)
        if kind == "transition":
            layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        elif kind == "character" and centred_cues:
            layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
        else:
            layout.left_indent = Inches(INDENTS.get(kind, 0) / 10)
            layout.right_indent = Inches(1.2 * (kind in SPOKEN))
    return saved(document)


def as_hwp(paragraphs, file_format="hwpx"):
    document = HwpxDocument.new()
    for text in paragraphs:
        document.add_paragraph(text)
    return document.to_bytes(format=file_format)


def rezipped(data, changes):
    """A ZIP file in which each part that is named has passed through its function."""
    with ZipFile(BytesIO(data)) as old, ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in dict.fromkeys([*old.namelist(), *changes]):
            part = old.read(name) if name in old.namelist() else b""
            new.writestr(name, changes[name](part.decode()) if name in changes else part)
    return stream.getvalue()


def docx_with_body(xml):
    def insert(part):
        return part.replace("<w:body>", "<w:body>" + xml)

    return rezipped(as_docx([]), {"word/document.xml": insert})
