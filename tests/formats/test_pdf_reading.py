import subprocess
import textwrap
from io import BytesIO

import pypdfium2
import pytest
from reportlab.lib.pagesizes import A4, letter
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from tests.formats import typed
from tests.formats.typed import ENGLISH, KOREAN, VIETNAMESE, as_pdf, outline, removed, stacked
from tests.needs import program
from translation.formats.options import Options
from translation.formats.readers import read_screenplay
from translation.formats.writers import write_screenplay
from translation.screenplay.model import Block, Kind, Screenplay

SCENE = [(0, "INT. HALL - DAY"), None]


def read(data, **options):
    script = read_screenplay(data, "script.pdf", **options)
    assert typed.check(script, "words").status == "passed", typed.check(script, "words").message
    return script


def texts(script):
    return [text for _, text in outline(script)]


def drawn(draw, paper=letter):
    canvas = Canvas(stream := BytesIO(), pagesize=paper)
    draw(canvas)
    canvas.save()
    return stream.getvalue()


@pytest.mark.parametrize(
    "page",
    [
        {},
        {"font": "Courier", "paper": A4, "left": 72},
        {"font": "Times-Roman", "size": 11, "pitch": 15},
        {"pitch": 18, "left": 90},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "indents", [typed.INDENTS, {"character": 27, "parenthetical": 19, "dialogue": 14}, {}], ids=str
)
def test_a_stack_is_read_on_any_page(page, indents):
    assert outline(read(as_pdf([stacked(ENGLISH, indents)], **page))) == ENGLISH


@pytest.mark.parametrize("cut", [3, 4, 6, 8, 12])
def test_a_page_may_end_anywhere(cut):
    rows = stacked(VIETNAMESE)

    def number(canvas, page):
        canvas.drawRightString(540, 756, f"{page}.")

    assert outline(read(as_pdf([rows[:cut], rows[cut:]], stamp=number))) == VIETNAMESE


def test_a_speech_split_by_more_is_one_speech():
    first = [*SCENE, (20, "ANA"), (10, "I waited."), (20, "(MORE)")]
    script = read(as_pdf([first, [(20, "ANA (CONT'D)"), (10, "Nobody came.")]]))
    assert texts(script)[1:] == ["ANA", "I waited. Nobody came."]
    assert removed(script)["MORE", "(MORE)"] == 1


def korean_rows(width, *, column=10):
    rows = []
    for paragraph in typed.run_in(KOREAN):
        name, _, words = paragraph.rpartition("\t")
        first, *rest = textwrap.wrap(words, width - 5 * bool(name))
        rows += [[(0, name), (column, first)]] if name else [None, (0, first)]
        rows += [(column * bool(name), line) for line in rest]
    return rows


@pytest.mark.parametrize("column", [9, 14])
@pytest.mark.parametrize("font", ["Hangul", "HYSMyeongJo-Medium"])
def test_korean_names_and_speeches_are_two_columns(column, font):
    pdfmetrics.registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))  # One that is not embedded.

    def number(canvas, page):
        canvas.drawCentredString(297, 50, f"- {page} -")

    rows = korean_rows(46, column=column)
    data = as_pdf(
        [rows[:9], rows[9:]], font=font, size=11, pitch=17.6, left=85, paper=A4, stamp=number
    )
    assert outline(read(data)) == KOREAN


def test_a_korean_line_may_break_inside_a_word():
    rows = [
        (0, "S#1. 부엌 - 밤"),
        (
            0,
            "냄비가 끓어 넘친다. 지우가 젖은 우산을 든 채로 뛰어 "
            "들어와 가스 불을 끄고 식탁 위의 편",
        ),
        (0, "지를 내려다본다. 창밖에서는 아직도 비가 내리고 골목 끝의 가로등이 천천히 깜박이다가 "),
        (0, "꺼진다."),
    ]
    action = read(as_pdf([rows], font="Hangul", size=11, pitch=17, left=72, paper=A4)).blocks[1]
    assert "편지를 내려다본다" in action.text
    assert action.text.endswith("깜박이다가 꺼진다.")


def test_a_line_with_room_left_shows_that_korean_wraps_between_words():
    full = "냄비가 끓어 넘친다. 지우가 젖은 우산을 든 채로 뛰어 들어와 가스 불을 끄고 식탁 위 {}"
    paragraphs = [
        (full.format("컵"), "하나를 집어 든다."),
        (full.format("빵"), "봉지를 연다."),
        (full.removesuffix(" 위 {}"), "달력에는 아무것도 없다."),
    ]
    rows = [row for lines in paragraphs for row in (None, *((0, line) for line in lines))]
    data = as_pdf([rows], font="Hangul", size=11, pitch=17, left=72, paper=A4)
    assert texts(read(data)) == [" ".join(lines) for lines in paragraphs]


def test_a_slanted_syllable_keeps_the_undrawn_space_after_it():
    def draw(canvas):
        canvas.setFont("Hangul", 12)
        start = "오늘 막차는 벌써 떠났고 내일 첫 배도 "
        left = 72 + canvas.stringWidth(start)
        canvas.drawString(72, 700, start)
        slanted = canvas.beginText()
        slanted.setTextTransform(1, 0, 0.2, 1, left, 700)
        slanted.textOut("안")
        canvas.drawText(slanted)
        canvas.drawString(left + 18, 700, "뜬다고 했다.")

    assert read(drawn(draw)).blocks[0].marked.endswith("배도 *안* 뜬다고 했다.")


@pytest.mark.parametrize("by_letter", [True, False])
def test_letters_drawn_several_times_for_bold_are_read_once(by_letter):
    def draw(canvas):
        canvas.setFont("Hangul", 12)
        pieces = list(enumerate("똑똑 문이")) if by_letter else [(0, "똑똑 문이")]
        for index, piece in pieces:
            for shift in (0, 0.3, 0.6):
                canvas.drawString(72 + 12 * index + shift, 700 + shift / 2, piece)
        canvas.drawString(140, 700, "열린다.")

    assert texts(read(drawn(draw))) == ["똑똑 문이 열린다."]


@pytest.mark.parametrize("accents_last", [True, False])
def test_accented_letters_in_separate_runs_stay_in_their_words(accents_last):
    def draw(canvas):
        letters = list(enumerate("Chị đợi ở bến."))
        for index, c in sorted(letters, key=lambda x: accents_last and not x[1].isascii()):
            canvas.setFont("Courier" if c.isascii() else "Latin", 12)
            canvas.drawString(108 + 7.2 * index, 700, c.strip())

    assert texts(read(drawn(draw))) == ["Chị đợi ở bến."]


def diagonal(canvas, _):
    canvas.setFillGray(0.6)
    canvas.setFont("Helvetica-Bold", 110)
    canvas.translate(150, 380)
    canvas.rotate(45)
    canvas.drawString(0, 0, "DRAFT")


def translucent(canvas, _):
    canvas.setFillAlpha(0.4)
    canvas.drawString(190, 636, "DRAFT")


def pale(canvas, _):
    canvas.setFillGray(0.85)
    canvas.setFont("Helvetica", 60)
    canvas.drawString(190, 600, "DRAFT")


def repeated(canvas, _):
    canvas.drawString(200, 674, "DRAFT")


@pytest.mark.parametrize("stamp", [diagonal, translucent, pale, repeated])
def test_the_watermark_goes_and_the_spoken_word_stays(stamp):
    rows = stacked(ENGLISH)
    script = read(as_pdf([rows[:12], rows[12:]], stamp=stamp))
    assert outline(script) == ENGLISH
    assert removed(script) == {("watermark", "DRAFT"): 2}


def test_headers_and_footers_are_listed_with_their_counts():
    def furniture(canvas, page):
        canvas.drawString(108, 756, "Low Tide - blue pages")
        canvas.drawRightString(540, 756, f"{page}.")
        canvas.drawString(108, 40, f"Property of the production, sheet {page} of 3")

    rows = stacked(ENGLISH)
    script = read(as_pdf([rows[:12], rows[12:24], rows[24:]], stamp=furniture))
    assert outline(script) == ENGLISH
    assert removed(script) == {
        ("header", "Low Tide - blue pages"): 3,
        ("page number", "1."): 3,
        ("footer", "Property of the production, sheet 1 of 3"): 3,
    }


def test_script_that_repeats_on_every_page_is_not_furniture():
    script = read(as_pdf([stacked(ENGLISH)] * 3))
    assert outline(script) == ENGLISH * 3
    assert not script.removed


def test_a_refrain_at_the_foot_of_every_page_is_not_a_footer():
    page = [*SCENE, (0, "The bell rings."), *[None] * 49, (0, "The bell rings.")]
    assert texts(read(as_pdf([page] * 3))).count("The bell rings.") == 6


def test_a_tiled_watermark_is_counted():
    def tiles(canvas, _):
        canvas.rotate(30)
        for height in (100, 300):
            canvas.drawString(400, height, "Ana Reyes")

    script = read(as_pdf([stacked(ENGLISH)], stamp=tiles))
    assert outline(script) == ENGLISH
    assert removed(script) == {("watermark", "Ana Reyes"): 2}


@pytest.mark.parametrize(
    ("line", "title"), [("LOW TIDE", "LOW TIDE"), ("In the dark, a bell.", "")]
)
def test_a_nearly_empty_first_page_is_a_title_page_unless_it_is_a_sentence(line, title):
    assert read(as_pdf([[(20, line)], stacked(ENGLISH)])).title == title


def test_a_paragraph_that_crosses_a_page_is_one_block():
    first = "Rain falls on the roof and runs down to the gutter, where it"
    script = read(as_pdf([[*SCENE, (0, first)], [(0, "spills."), None, (0, "Dawn.")]]))
    assert texts(script)[1:] == [f"{first} spills.", "Dawn."]


def test_margins_hold_scene_numbers_and_revision_marks():
    rows = [
        [(-7, "12A"), (0, "MONTAGE"), (58, "12A")],
        *(None, (0, "Boats come and go."), None, (20, "ANA"), [(10, "Wait."), (62.5, "*")]),
    ]
    blocks = read(as_pdf([rows])).blocks
    assert (blocks[0].kind, blocks[0].number, blocks[0].text) == ("heading", "12A", "MONTAGE")
    assert [block.text for block in blocks if block.revised] == ["Wait."]


def test_dual_dialogue_with_a_longer_right_column_and_a_wrapped_name():
    rows = [
        *SCENE,
        [(8, "ANA"), (40, "THE MAN FROM THE")],
        [(0, "Stop."), (40, "HARBOUR OFFICE")],
        *((36, "(louder)"), (32, "Nobody sails tonight,"), (32, "not even you.")),
        *(None, (0, "The lamp goes out.")),
    ]
    script = read(as_pdf([rows]))
    assert texts(script)[1:] == [
        *("ANA", "Stop.", "THE MAN FROM THE HARBOUR OFFICE", "(louder)"),
        *("Nobody sails tonight, not even you.", "The lamp goes out."),
    ]
    assert [block.text for block in script.blocks if block.dual] == [texts(script)[3]]


def test_a_page_stored_on_its_side_is_read_upright():
    document = pypdfium2.PdfDocument(as_pdf([stacked(ENGLISH)]))
    for item in document[0].get_objects():
        item.transform(pypdfium2.PdfMatrix().rotate(90, ccw=True).translate(792, 0))
        page = item.page
    page.gen_content()
    page.set_mediabox(0, 0, 792, 612)
    page.set_rotation(90)
    document.save(stream := BytesIO())
    assert outline(read(stream.getvalue())) == ENGLISH


def test_prose_paragraphs_are_unwrapped():
    paragraph = "The ferry has not run since the storm, and the town has stopped asking why. " * 2
    rows = [(0, line) for line in textwrap.wrap(paragraph, 60)]
    script = read(as_pdf([[*rows, None, *rows]]), prose=True)
    assert outline(script) == [("action", paragraph.strip())] * 2


@pytest.mark.parametrize("blocks", [ENGLISH, VIETNAMESE, KOREAN], ids=["en", "vi", "ko"])
@pytest.mark.parametrize("layout", ["hollywood", "korean"])
def test_the_studios_own_pdf_reads_back(blocks, layout):
    script = typed.read_text(typed.as_text(stacked(blocks, {}, wrap=False)) + "\n")
    script = Screenplay(script.blocks * 12, [Block(Kind.TITLE_PAGE, "Low Tide", label="Title")])
    options = Options(layout=layout, watermark="For Ana Reyes")
    back = read(write_screenplay(script, ".pdf", options))
    assert back.title == "Low Tide"
    assert [back.count(kind) for kind in (Kind.HEADING, Kind.CHARACTER)] == [
        script.count(kind) for kind in (Kind.HEADING, Kind.CHARACTER)
    ]
    assert " ".join(texts(back)) == " ".join(texts(script))


def test_emphasis_is_kept():
    marked = "She *almost* says **no**, then _signs it_."
    script = typed.read_text(f"INT. HALL - DAY\n\n{marked}\n", "script.fountain")
    assert read(write_screenplay(script, ".pdf")).blocks[1].marked == marked


def test_pdfs_printed_by_libreoffice(tmp_path):
    files = {
        "indented": (ENGLISH, typed.laid_out_docx(ENGLISH)),
        "centred": (VIETNAMESE, typed.laid_out_docx(VIETNAMESE, centred_cues=True)),
        "colons": (KOREAN, typed.as_docx(typed.run_in(KOREAN, " : "))),
        "tabs": (KOREAN, typed.as_docx(typed.run_in(KOREAN, "\t"))),
    }
    for name, (_, data) in files.items():
        (tmp_path / f"{name}.docx").write_bytes(data)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--convert-to", "pdf", *(f"{x}.docx" for x in files)]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for name, (blocks, _) in files.items():
        assert outline(read((tmp_path / f"{name}.pdf").read_bytes())) == blocks, name
