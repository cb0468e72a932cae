from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given

from tests.formats.generated import screenplays, seeded
from translation.errors import BadInput
from translation.formats.fdx.reader import read
from translation.formats.fountain.reader import parse
from translation.formats.options import Options
from translation.formats.writers import write_screenplay, write_warnings
from translation.screenplay.model import Block, Kind, Removed, Screenplay


def document(content, rest=""):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<FinalDraft>'
    return f"{head}<Content>{content}</Content>{rest}</FinalDraft>"


def paragraph(text, name="Action", attributes="", inside=""):
    return f'<Paragraph Type="{name}" {attributes}>{inside}<Text>{text}</Text></Paragraph>'


def outline(xml):
    return [(block.kind, block.marked) for block in read(xml.encode()).blocks]


def written(source, options=None):
    script = parse(source) if isinstance(source, str) else source
    return fromstring(write_screenplay(script, ".fdx", options))


@seeded
@given(screenplays(revisions=True))
def test_a_round_trip_loses_nothing(script):
    assert read(write_screenplay(script, ".fdx")).everything() == script.everything()


def test_three_runs_are_one_block_with_its_bold():
    runs = '<Text>A </Text><Text Style="Bold+AllCaps">red</Text><Text> door.</Text>'
    assert outline(document(f"<Paragraph>{runs}</Paragraph>")) == [("action", "A **red** door.")]


def test_a_tone_mark_in_its_own_run_joins_its_letter():
    runs = "<Text>Chi</Text><Text>\u0323 đợi</Text>"
    assert outline(document(f"<Paragraph>{runs}</Paragraph>")) == [("action", "Chị đợi")]


def test_nested_paragraphs_are_not_script_text():
    inside = (
        f"<SceneProperties><Summary>{paragraph('They meet.')}</Summary><SceneArcBeats>"
        f"<CharacterArcBeat>{paragraph('Hope.')}</CharacterArcBeat></SceneArcBeats>"
        f"</SceneProperties><ScriptNote>{paragraph('Too long?')}</ScriptNote>"
    )
    assert outline(document(paragraph("INT. SHED", "Scene Heading", inside=inside))) == [
        ("heading", "INT. SHED"),
        ("synopsis", "They meet."),
        ("note", "Too long?"),
    ]


def test_listed_notes_follow_the_paragraph_that_their_range_starts_in():
    notes = "".join(
        f'<ScriptNote Range="{where}">{paragraph(text)}</ScriptNote>'
        for where, text in (("5,7", "second"), ("4,4", "first"), ("", "loose"))
    )
    xml = document(
        "".join(map(paragraph, ("One.", "Two.", "End."))), f"<ScriptNotes>{notes}</ScriptNotes>"
    )
    assert [text for _, text in outline(xml)] == [
        "One.",
        "first",
        "Two.",
        "second",
        "End.",
        "loose",
    ]


def test_an_omitted_scene_keeps_its_number_and_lists_its_text_as_removed():
    hidden = f"<OmittedScene>{paragraph('Rain.')}</OmittedScene>"
    script = read(document(paragraph("", "Scene Heading", 'Number="72"', hidden)).encode())
    assert script.blocks == [Block(Kind.HEADING, "OMITTED", number="72")]
    assert script.removed == [Removed("omitted scene", "Rain.")]


def test_an_unknown_type_is_kept_as_action_and_named():
    script = read(document(paragraph("Thunder.", "Sound")).encode())
    assert script.blocks == [Block(Kind.ACTION, "Thunder.")]
    assert "“Sound”" in script.warnings[0]


def test_another_programs_title_page_is_read_by_position():
    middle = ["", "MUD", "AND RAIN", "", "written by", "Ana Lee", "", "Based on a rumour"]
    foot = ["1 Pier Road", "Busan", "", "May 3, 2026", "© Ana Lee"]
    lines = [paragraph(text, attributes='Alignment="Center"') for text in middle]
    page = f"<TitlePage><Content>{''.join([*lines, *map(paragraph, foot)])}</Content></TitlePage>"
    assert [(b.label, b.text) for b in read(document("", page).encode()).title_page] == [
        ("Title", "MUD\nAND RAIN"),
        ("Credit", "written by"),
        ("Author", "Ana Lee"),
        ("Source", "Based on a rumour"),
        ("Contact", "1 Pier Road\nBusan"),
        ("Draft date", "May 3, 2026"),
        ("Copyright", "© Ana Lee"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"])
def test_a_file_saved_again_in_another_encoding_reads_the_same(encoding):
    data = document(paragraph("냄비가 끓어 넘친다.")).encode(encoding)
    assert read(data).blocks == [Block(Kind.ACTION, "냄비가 끓어 넘친다.")]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<FinalDraft><Content>", "damaged"),
        ("<html/>", "not a Final Draft script"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><FinalDraft>&b;</FinalDraft>', "entities"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(xml, cause):
    with pytest.raises(BadInput, match=cause):
        read(xml.encode())


def test_a_revised_heading_has_a_defined_revision_and_no_empty_style():
    root = written(Screenplay([Block(Kind.HEADING, "INT. SHED", number="4A", revised=True)]))
    heading = root.find("Content/Paragraph")
    assert heading.attrib == {"Type": "Scene Heading", "Number": "4A"}
    assert heading.find("Text").attrib == {"RevisionID": "1"}
    assert root.find("Revisions/Revision[@ID='1']").get("Mark") == "*"
    assert root.findall(".//*[@Style='']") == []


def test_dual_dialogue_nests_both_speeches():
    (outer,) = written("ANA\nGo.\n\nBO ^\n(low)\nNo.").findall("Content/Paragraph")
    types = [inner.get("Type") for inner in outer.findall("DualDialogue/Paragraph")]
    assert types == ["Character", "Dialogue", "Character", "Parenthetical", "Dialogue"]


def test_every_paragraph_type_in_use_is_defined():
    root = written("#### Deep\n\n= Gist.\n\n~La\n\nANA\nGo.\n\nCUT TO:")
    used = {each.get("Type") for each in root.findall("Content/Paragraph")}
    assert {"Outline 4", "Outline Body", "Lyrics"} < used
    assert used <= {settings.get("Type") for settings in root.findall("ElementSettings")}


def test_the_page_follows_the_language_unless_a_paper_is_chosen():
    script = Screenplay([Block(Kind.ACTION, "Mưa rơi.")], language="vi")
    assert written(script).find(".//PageSize").get("Width") == "8.27"
    assert written(script).find(".//DialogueBreaks").get("DialogueTop") == "(tiếp)"
    assert written(script, Options(paper="letter")).find(".//PageSize").get("Width") == "8.50"


def test_a_third_voice_at_once_is_named_as_lost():
    (warning,) = write_warnings(parse("ANA\nA.\n\nBO ^\nB.\n\nCY ^\nC."), ".fdx")
    assert "(1 here)" in warning
