from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.generated import screenplays, seeded
from tests.formats.printed import glyphs, lines, position, typeset
from translation.formats.fountain.reader import parse
from translation.formats.options import LAYOUTS
from translation.formats.typeset.layout import UNPRINTED
from translation.formats.typeset.writer import undrawable
from translation.formats.writers import write_screenplay, write_warnings
from translation.screenplay.model import Block, Kind, Screenplay

each_layout = pytest.mark.parametrize("layout", LAYOUTS)


def padding(rows):
    """Action that fills this many rows."""
    return "\n".join(["Rain."] * rows) + "\n\n"


def words(count, stem="w"):
    return " ".join(f"{stem}{n}x" for n in range(count))


def fonts(page):
    texts = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    return {text.get_font().get_base_name().split("+")[-1] for text in texts}


def assert_all_inside(pdf):
    for page in pdf:
        drawn = glyphs(page)
        assert all(g.left >= 18 and g.right <= page.get_width() - 18 for g in drawn)
        assert all(30 <= g.baseline <= page.get_height() - 30 for g in drawn)
        ordered = sorted(drawn, key=lambda g: (g.baseline, g.left))
        pairs = pairwise(ordered)
        assert all(b.left - a.left > 5 for a, b in pairs if a.baseline == b.baseline)


def test_korean_is_drawn_and_extracts_as_the_same_text():
    (page,) = typeset(".부엌 - 밤\n\n@지우\n불 좀 꺼 줘.", "ko")
    assert lines(page) == ["부엌 - 밤", "지우 불 좀 꺼 줘.", "- 1 -"]
    assert "NanumGothicCoding" in fonts(page)


def test_vietnamese_keeps_every_letter_on_the_title_page_and_in_every_face():
    title, page = typeset("Title: Những Đứa Trẻ Ở Bến\n\nỞ ngõ nhỏ, **Hường** *khẽ* gọi.", "vi")
    assert lines(title) == ["Những Đứa Trẻ Ở Bến"]
    assert lines(page) == ["Ở ngõ nhỏ, Hường khẽ gọi."]
    assert fonts(page) == {"Cousine-Regular", "Cousine-Bold", "Cousine-Italic"}


def test_hanja_are_drawn_and_what_no_font_has_is_named():
    script = parse("大韓 😀 ก 😀\n\n[[☃]]")
    assert lines(typeset(script)[0]) == ["大韓 □ □ □"]
    assert undrawable(script) == ["😀", "ก"]
    missing, unprinted = write_warnings(script, ".pdf")
    assert "😀 (U+1F600), ก (U+0E01)" in missing
    assert "notes" in unprinted


@pytest.mark.parametrize(
    ("language", "paper", "width"), [("en", "", 612), ("vi", "", 595), ("ko", "letter", 612)]
)
def test_paper_follows_the_language_unless_chosen(language, paper, width):
    assert round(typeset("Rain.", language, paper=paper)[0].get_width()) == width


def test_hollywood_indents_and_spacing():
    (page,) = typeset("Mud.\n\nINT. SHED #4A#\n\nRain.\n\nANA\n(low)\nGo.\n\nCUT TO:\n\n> FIN <")
    starts = [position(page, word) for word in ("Mud", "INT", "Rain", "ANA", "(low", "Go", "CUT")]
    assert [left for left, _ in starts] == [1.5, 1.5, 1.5, 3.5, 2.9, 2.5, 6.4]
    assert [round((starts[0][1] - y) / 12) for _, y in starts] == [0, 3, 5, 7, 8, 9, 11]
    assert position(page, "FIN")[0] == 4.35
    assert "4A INT. SHED 4A" in lines(page)


def test_the_korean_layout_hangs_speech_beside_the_name():
    (page,) = typeset(".부엌 #3#\n\n@지우\n(웃으며)\n왔어?\n앉아.", "ko")
    assert lines(page)[:3] == ["S#3. 부엌", "지우 (웃으며) 왔어?", "앉아."]
    assert position(page, "(웃으며")[0] == position(page, "앉아")[0]


@each_layout
def test_korean_wraps_between_words(layout):
    sentence = "할머니가 창밖을 내다보며 천천히 고개를 끄덕인다."
    (page,) = typeset(f"{sentence} " * 9, "ko", layout=layout)
    body = [line for line in lines(page) if line != "- 1 -"]
    assert len(body) > 3
    assert " ".join(body).split() == sentence.split() * 9


def test_each_revised_line_has_an_asterisk_in_the_margin():
    blocks = [Block(Kind.ACTION, "One.\nTwo.", revised=True), Block(Kind.ACTION, "Old.")]
    (page,) = typeset(Screenplay(blocks))
    assert lines(page) == ["One. *", "Two. *", "Old."]
    assert position(page, "*")[0] == 7.75


def test_lyrics_are_italic_and_underlining_is_drawn():
    (page,) = typeset("~La _la_")
    assert fonts(page) == {"Cousine-Italic"}
    assert len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))) == 1


@each_layout
def test_what_follows_dual_dialogue_starts_below_the_longer_column(layout):
    name = "THE OLD WOMAN WHO SELLS TEA AT THE FERRY LANDING"
    (page,) = typeset(f"ANA\nGo.\n\n{name} ^\n{words(30)}\n\nAfter.", layout=layout)
    assert position(page, "ANA")[1] == position(page, "THEOLD")[1]
    assert position(page, "LANDING")[1] < position(page, "THEOLD")[1]
    assert position(page, "w0x")[0] > 4 > position(page, "Go.")[0]
    assert position(page, "After")[1] < position(page, "w29x")[1]


@pytest.mark.parametrize(
    ("language", "more", "again"),
    [("en", "MORE", "CONT'D"), ("vi", "còn tiếp", "tiếp"), ("ko", "다음 장에 계속", "계속")],
)
def test_a_speech_is_cut_at_a_sentence_with_the_languages_own_words(language, more, again):
    speech = "I waited by the pier all night for Mr. Han. "
    speech += "Nobody came, and then at last the tide went out."
    source = f"{padding(50)}ANA (V.O.) (cont'd)\n{speech}"
    first, second = map(lines, typeset(source, language, layout="hollywood", paper="letter"))
    assert first[-2:] == ["Mr. Han.", f"({more})"]
    assert second[:2] == ["2.", f"ANA (V.O.) ({again})"]
    assert second[2].startswith("Nobody came")


@each_layout
def test_no_heading_cue_or_parenthetical_ends_a_page(layout):
    scene = "INT. SHED #1#\n\nEXT. YARD\n\n"
    scene += f"ANA (ON THE OLD RADIO)\n(low)\n{words(9)}.\n(up)\n{words(20)}."
    for rows in range(28, 56):
        for page in typeset(padding(rows) + scene, layout=layout):
            last = [line for line in lines(page) if line[0] != "-" and line != "(MORE)"][-1]
            assert last.endswith("."), (rows, last)


def test_page_breaks_start_a_page_and_leave_none_empty():
    pdf = typeset("===\n\nOne.\n\n===\n\n===\n\nTwo.\n\n===")
    assert [lines(page) for page in pdf] == [["One."], ["2.", "Two."]]


def test_every_scene_has_a_bookmark_to_its_page():
    pdf = typeset("Title: Mud\n\nINT. SHED #1#\n\nRain.\n\n===\n\n.부엌\n\nMud.")
    marks = [(mark.get_title(), mark.get_dest().get_index()) for mark in pdf.get_toc()]
    assert marks == [("1 INT. SHED", 1), ("부엌", 2)]


@pytest.mark.parametrize("recipient", ["김민지 Đức", "Long name " * 30])
def test_a_watermark_is_on_every_page_and_inside_it(recipient):
    for page in typeset("Title: ?\n\n!!", watermark=recipient):
        drawn = [glyph for glyph in glyphs(page) if glyph.character not in "?!"]
        assert Counter(glyph.character for glyph in drawn) == Counter(recipient.replace(" ", ""))
        assert all(0 < glyph.left < glyph.right < 612 for glyph in drawn)


EXTREMES = {
    "three pages of speech": f"ANA\n{words(900)}",
    "a word of 200 letters": f"ANA\n{'q' * 200}\n\n{'한' * 200}",
    "a name of many lines": f"@{'Q' * 1100}\n{words(600)}",
    "long dual dialogue": f"ANA\n{words(300)}\n\nBO ^\n{words(700, 'v')}\n\nAfter.",
    "pages of parenthetical": f"ANA\n({words(600)})\nGo.",
    "pages of heading": f".{words(900)} #123456789ABC#\n\nRain.",
    "nothing but headings": "\n\n".join(f"INT. Q{n} #{n}#" for n in range(80)),
    "a title page of pages": f"Title: {words(700)}\nContact: {words(700, 'v')}\n\nRain.",
    "a deep indent": f"Rain.\n{' ' * 300}Mud.",
}


def assert_nothing_lost(script, pdf):
    printed = [block for block in script.everything() if block.kind not in UNPRINTED]
    wanted = "".join(block.number + block.text + block.suffix for block in printed)
    drawn = Counter(glyph.character for page in pdf for glyph in glyphs(page))
    assert not Counter("".join(wanted.split())) - drawn
    text = "\n".join(line for page in pdf for line in lines(page))
    short = (word for block in printed for word in block.text.split() if len(word) <= 12)
    assert [word for word in short if word not in text] == []


@each_layout
@pytest.mark.parametrize("name", EXTREMES)
def test_nothing_overflows_or_is_lost(name, layout):
    script = parse(EXTREMES[name])
    pdf = typeset(script, layout=layout)
    assert_all_inside(pdf)
    assert_nothing_lost(script, pdf)


@settings(seeded, max_examples=40)
@given(screenplays(revisions=True), st.sampled_from(list(LAYOUTS)), st.integers(25, 54))
def test_the_pdf_holds_every_word(script, layout, rows):
    script = replace(script, blocks=[*parse(padding(rows)).blocks, *script.blocks])
    pdf = typeset(script, layout=layout)
    assert_all_inside(pdf)
    assert_nothing_lost(script, pdf)


def test_scripts_typeset_in_threads_keep_their_own_glyphs():
    texts = ["".join(chr(ord("가") + 20 * n + i) for i in range(20)) for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        files = list(pool.map(lambda text: write_screenplay(parse(text), ".pdf"), texts))
    assert [lines(pypdfium2.PdfDocument(data)[0])[0] for data in files] == texts
