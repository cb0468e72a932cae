import unicodedata

import pytest

from translation.formats.fountain.reader import parse
from translation.formats.readers import read_screenplay
from translation.screenplay.model import Block, Kind, Removed


def outline(source):
    return " | ".join(f"{block.kind}: {block.marked}" for block in parse(source).blocks)


SPECIFICATION = {
    "int. shed - day": "heading: int. shed - day",
    "EST. CITY - DAWN": "heading: EST. CITY - DAWN",
    ".THE ROOF": "heading: THE ROOF",
    "...and then rain.": "action: ...and then rain.",
    "Interior walls peel.": "action: Interior walls peel.",
    "One.\n\tTwo.": "action: One.\n    Two.",
    "One.\n  \nTwo.": "action: One.\n\nTwo.",
    "BANG\n\nA door.": "action: BANG | action: A door.",
    "!BANG\nA door.": "action: BANG\nA door.",
    "   ANA\n  (low)\n Go.": "character: ANA | parenthetical: (low) | dialogue: Go.",
    "R2\nBeep.": "character: R2 | dialogue: Beep.",
    "23\nSkidoo.": "action: 23\nSkidoo.",
    "@McKAY\nGo.": "character: McKAY | dialogue: Go.",
    "ANA\nOne.\n  \nTwo.": "character: ANA | dialogue: One.\n\nTwo.",
    "ANA\n(low) Go. (beat)": "character: ANA | dialogue: (low) Go. (beat)",
    "ANA\nNO\n#1 fan!\n!?": "character: ANA | dialogue: NO\n#1 fan!\n!?",
    "~La la\n~Li li": "lyric: La la\nLi li",
    "ANA\n~La\nStop.": "character: ANA | lyric: La | dialogue: Stop.",
    "SMASH CUT TO:": "transition: SMASH CUT TO:",
    "CUT TO: ": "action: CUT TO:",
    "> Fade to white.": "transition: Fade to white.",
    ">THE END<\n>  fin  <": "centered: THE END\nfin",
    "One.\n\n=====\n\nTwo.": "action: One. | page_break:  | action: Two.",
    "## Act\n\n= She leaves.": "section: Act | synopsis: She leaves.",
    "A [[why?]] door.": "action: A door. | note: why?",
    "A [[door.\n\nShut]].": "action: A [[door. | action: Shut]].",
    "A /* red\n\n*/door.": "action: A door.",
    "A /* door.": "action: A /* door.",
    "ANA\n[[slower]]\nGo.": "character: ANA | note: slower | dialogue: Go.",
    "\\# of guests: 4": "action: # of guests: 4",
}
AS_PEOPLE_TYPE = {
    "Rain.\nINT. SHED - DAY\nMud.": "action: Rain. | heading: INT. SHED - DAY | action: Mud.",
    "ANA\nGo.\nEXT. YARD - DAY": "character: ANA | dialogue: Go. | heading: EXT. YARD - DAY",
    "CUT TO:\nMud.": "transition: CUT TO: | action: Mud.",
    "FADE IN:\nMud.": "action: FADE IN:\nMud.",
    "MONTAGE\nEXT. YARD - DAY": "action: MONTAGE | heading: EXT. YARD - DAY",
    "ANA\nGo.\nANA\nNow.": "character: ANA | dialogue: Go. | character: ANA | dialogue: Now.",
    "ANA:\nGo.": "character: ANA | dialogue: Go.",
    "ANA\nGo.\n  \nBO\nNo.": "character: ANA | dialogue: Go. | character: BO | dialogue: No.",
    "Read it.\nInt. is short for interior.": "action: Read it.\nInt. is short for interior.",
    "I/E. FERRY - NIGHT": "heading: I/E. FERRY - NIGHT",
    "EXT/INT. CAR - DAY": "heading: EXT/INT. CAR - DAY",
    "# Act\nINT. SHED - DAY": "section: Act | heading: INT. SHED - DAY",
    "지우\n불 좀 꺼 줘.": "character: 지우 | dialogue: 불 좀 꺼 줘.",
    "비가 온다\n문이 열린다.": "action: 비가 온다\n문이 열린다.",
    "S#1. 부엌 / 밤": "heading: 부엌 / 밤",
    "#2. 놀이터 (밤)": "heading: 놀이터 (밤)",
    "NỘI. NHÀ LAN - NGÀY": "heading: NỘI. NHÀ LAN - NGÀY",
    "Nội dung bức thư rất ngắn.": "action: Nội dung bức thư rất ngắn.",
    "Lan: Muộn rồi.": "action: Lan: Muộn rồi.",
}


@pytest.mark.parametrize(("source", "expected"), (SPECIFICATION | AS_PEOPLE_TYPE).items())
def test_lines_are_classified(source, expected):
    assert outline(source) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_vietnamese_cue_is_one_speech_in_either_normal_form(form):
    source = unicodedata.normalize(form, "ĐỨC\nVề thôi.")
    assert outline(source) == "character: ĐỨC | dialogue: Về thôi."


def test_a_lower_case_extension_is_not_part_of_the_name():
    cue = parse("LAN (tiếp)\nEm chưa nói xong.").blocks[0]
    assert cue == Block(Kind.CHARACTER, "LAN", extensions=("tiếp",))


def test_a_heading_gives_up_its_number_and_its_note():
    assert parse("EXT. PIER - DAWN #104# [[check tide]]").blocks == [
        Block(Kind.HEADING, "EXT. PIER - DAWN", number="104"),
        Block(Kind.NOTE, "check tide"),
    ]


def test_a_caret_marks_the_second_of_two_speeches():
    blocks = parse("ANA\nGo.\n\nBO (O.S.)  ^\nStay.").blocks
    assert [(b.text, b.dual) for b in blocks[::2]] == [("ANA", False), ("BO", True)]


def test_a_korean_name_that_speaks_once_unforced_is_unsure():
    blocks = parse("지우\n가.\n\n지우\n어서.\n\n빈 방\n아무도 없다.").blocks
    assert [block.text for block in blocks if block.unsure] == ["빈 방"]


def test_the_boneyard_is_listed_as_removed():
    assert parse("Rain.\n/* Old line. */").removed == [Removed("boneyard", "Old line.")]


def test_title_page_fields_keep_their_lines_and_take_standard_names():
    script = parse("제목: 부엌 - 밤\nCAST:\n   Ana\n\tBo\nDraft Date: *May*\n\nRain.")
    fields = [(block.label, block.marked) for block in script.title_page]
    assert fields == [("Title", "부엌 - 밤"), ("CAST", "Ana\nBo"), ("Draft date", "*May*")]
    assert script.blocks == [Block(Kind.ACTION, "Rain.")]


@pytest.mark.parametrize("opening", ["FADE IN:", "INT. SHED - DAY", "  \nRain."])
def test_the_script_may_start_right_under_the_title_page(opening):
    script = parse(f"Title: Mud\n{opening}")
    assert (script.title, [block.text for block in script.blocks]) == ("Mud", [opening.strip()])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_encodings_and_line_ends_change_nothing(encoding):
    source = ".부엌 - 밤\n\n냄비가 끓어 넘친다.\n\n@지우\n불 좀 꺼 줘.\n"
    data = source.replace("\n", "\r\n").encode(encoding)
    assert read_screenplay(data, "a.fountain").blocks == parse(source).blocks
