import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_BREAK

from tests.formats import typed
from tests.formats.typed import ENGLISH, KOREAN, VIETNAMESE, outline, removed, saved
from translation.formats.readers import read_screenplay
from translation.screenplay.model import Kind

STYLES = {
    "heading": "Scene Heading",
    "action": "Action",
    "character": "Character",
    "parenthetical": "Parenthetical",
    "dialogue": "Dialog",
    "transition": "Transition",
}


def read(data, **options):
    script = read_screenplay(data, "script.docx", **options)
    assert typed.check(script, "words").status == "passed", typed.check(script, "words").message
    return script


def texts(script):
    return [text for _, text in outline(script)]


def styled(blocks):
    document = docx.Document()
    for name in STYLES.values():
        document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for kind, text in blocks:
        document.add_paragraph(text, STYLES[kind])
    return document


def unwrapped(blocks, indents):
    return typed.as_text(typed.stacked(blocks, indents, wrap=False))


WAYS = {
    "styles": lambda blocks: saved(styled(blocks)),
    "indents": typed.laid_out_docx,
    "centred cues": lambda blocks: typed.laid_out_docx(blocks, centred_cues=True),
    "empty paragraphs": lambda blocks: typed.as_docx(unwrapped(blocks, {}).split("\n")),
    "typed spaces": lambda blocks: typed.as_docx(unwrapped(blocks, typed.INDENTS).split("\n")),
    "a paragraph for each passage": lambda b: typed.as_docx(unwrapped(b, {}).split("\n\n")),
    "one paragraph": lambda blocks: typed.as_docx([unwrapped(blocks, {})]),
}


@pytest.mark.parametrize("blocks", [ENGLISH, VIETNAMESE, KOREAN], ids=["en", "vi", "ko"])
@pytest.mark.parametrize("way", WAYS)
def test_a_stack_is_read_however_it_was_made(way, blocks):
    assert outline(read(WAYS[way](blocks))) == blocks


def test_with_no_spacing_a_speech_is_one_paragraph_and_a_lone_name_is_flagged():
    assert outline(read(typed.as_docx(text for _, text in VIETNAMESE))) == VIETNAMESE
    script = read(typed.as_docx(text for _, text in ENGLISH))
    assert [block.text for block in script.blocks if block.unsure] == ["THE DOOR"]


def test_a_style_wins_over_the_look_of_the_words():
    blocks = [("heading", "the bridge"), ("action", "INT. is short"), ("character", "old man")]
    assert outline(read(saved(styled(blocks)))) == blocks


def test_a_table_of_names_and_speeches():
    document = docx.Document()
    table = document.add_table(0, 2)
    for paragraph in typed.run_in(KOREAN):
        name, _, words = paragraph.rpartition("\t")
        left, right = table.add_row().cells
        if name:
            left.text, right.text = name, words
        else:
            left.merge(right).text = words
    assert outline(read(saved(document))) == KOREAN


def test_a_table_of_two_speeches_is_dual_dialogue():
    document = docx.Document()
    document.add_paragraph("INT. HALL - DAY")
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "ANA\nStop.", "BEN\n(louder)\nNever."
    document.add_paragraph("The lamp goes out.")
    script = read(saved(document))
    assert [kind for kind, _ in outline(script)[1:]] == [
        *("character", "dialogue", "character", "parenthetical", "dialogue", "action")
    ]
    assert [block.text for block in script.blocks if block.dual] == ["BEN"]


@pytest.mark.parametrize("with_styles", [True, False])
def test_a_speech_split_by_more_is_one_speech(with_styles):
    blocks = [
        *(("heading", "INT. HALL - DAY"), ("character", "ANA"), ("dialogue", "I waited.")),
        *(("character", "(MORE)"), ("character", "ANA (CONT'D)"), ("dialogue", "Nobody came.")),
    ]
    document = styled(blocks)
    for paragraph in [] if with_styles else document.paragraphs:
        paragraph.style = None
    document.paragraphs[3].add_run().add_break(WD_BREAK.PAGE)
    assert texts(read(saved(document)))[1:] == ["ANA", "I waited. Nobody came."]


def run(text, tag="t", properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def test_tracked_changes_are_read_as_accepted():
    body = (
        f"<w:p>{run('She takes the ')}<w:del>{run('red', 'delText')}</w:del>"
        f"<w:ins>{run('blue')}</w:ins>{run(' boat.')}</w:p>"
        f"<w:p><w:moveFrom>{run('Moved away.')}</w:moveFrom></w:p>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('It ')}</w:p>"
        f"<w:p><w:moveTo>{run('sinks.')}</w:moveTo></w:p>"
        "<w:tbl><w:tr><w:trPr><w:del/></w:trPr>"
        f"<w:tc><w:p>{run('A row.')}</w:p></w:tc></w:tr></w:tbl>"
    )
    script = read(typed.docx_with_body(body))
    assert texts(script) == ["She takes the blue boat.", "It sinks."]
    assert {text for _, text in removed(script)} == {"red", "Moved away.", "A row."}


def test_text_in_links_controls_and_boxes_is_read_once_and_hidden_text_is_listed():
    box = f"<w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent>"
    body = (
        f"<w:sdt><w:sdtContent><w:p><w:hyperlink>{run('In a link.')}</w:hyperlink>"
        f"{run('Secret.', properties='<w:vanish/>')}<w:r><mc:AlternateContent>"
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        "</mc:AlternateContent></w:r></w:p></w:sdtContent></w:sdt>"
    )
    script = read(typed.docx_with_body(body))
    assert texts(script) == ["In a link.", "In a box."]
    assert removed(script) == {("hidden text", "Secret."): 1}


def test_emphasis_survives_runs_that_split_a_letter_from_its_marks():
    bold = "<w:b/>"
    runs = [run("Gọi "), run("Hươ", properties=bold), run("\u0300"), run("ng", properties=bold)]
    body = f"<w:p>{''.join(runs)}</w:p>"
    assert read(typed.docx_with_body(body)).blocks[0].marked == "Gọi **Hường**"


def test_automatic_numbers_are_scene_numbers():
    document = docx.Document()
    for place in ("부엌 / 밤", "옥상"):
        document.add_paragraph(place, "List Number")
        document.add_paragraph("지우\t왔어?")
    headings = [block for block in read(saved(document)).blocks if block.kind is Kind.HEADING]
    assert [(block.number, block.text) for block in headings] == [("1", "부엌 / 밤"), ("2", "옥상")]


def test_the_title_page_header_and_comments_stay_out_of_the_script():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    for text in ("LOW TIDE", "written by", "Ana Reyes"):
        document.add_paragraph(text)
    document.add_page_break()
    document.add_comment(document.add_paragraph("INT. HALL - DAY").runs, "Too dark?")
    script = read(saved(document))
    assert [block.label for block in script.title_page] == ["Title", "Credit", "Author"]
    assert texts(script) == ["INT. HALL - DAY"]
    assert removed(script) == {("header", "Confidential"): 1, ("comment", "Too dark?"): 1}
