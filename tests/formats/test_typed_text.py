"""The classifier, through plain text."""

import pytest

from tests.formats import typed
from tests.formats.typed import ENGLISH, KOREAN, VIETNAMESE, outline, read_text
from translation.screenplay.model import Kind

OTHER_INDENTS = {"character": 30, "parenthetical": 22, "dialogue": 17, "transition": 52}


@pytest.mark.parametrize("blocks", [ENGLISH, VIETNAMESE], ids=["en", "vi"])
@pytest.mark.parametrize("indents", [typed.INDENTS, OTHER_INDENTS, {}], ids=str)
@pytest.mark.parametrize("margin", [0, 15])
def test_a_stack_is_read_at_any_indent(blocks, indents, margin):
    rows = typed.stacked(blocks, indents, wrap=bool(indents))
    text = typed.as_text([row and (row[0] + margin, row[1]) for row in rows])
    assert outline(read_text(text)) == blocks


@pytest.mark.parametrize("separator", ["\t", ">\t", " : ", ": ", "\t\t", "    ", " \t"])
@pytest.mark.parametrize("line_break", ["\n", "\n\n"])
def test_a_korean_speech_follows_its_name(separator, line_break):
    assert outline(read_text(line_break.join(typed.run_in(KOREAN, separator)))) == KOREAN


def test_indents_may_drift_from_page_to_page():
    drifted = {"character": 14, "parenthetical": 10, "dialogue": 6, "transition": 45}
    rows = [*typed.stacked(ENGLISH * 2), None, *typed.stacked(ENGLISH, drifted)]
    assert outline(read_text(typed.as_text(rows))) == ENGLISH * 3


def test_a_korean_name_may_stand_above_its_speech():
    assert outline(read_text(typed.as_text(typed.stacked(KOREAN, {}, wrap=False)))) == KOREAN


@pytest.mark.parametrize(
    ("line", "number", "text"),
    [
        ("2. 사무실. 낮.", "2", "사무실. 낮."),
        ("S#1. 방송국 전경. 오후.", "1", "방송국 전경. 오후."),
        ("s#1. 식당 / 저녁", "1", "식당 / 저녁"),
        ("S#.1 경찰서 (낮/ 안)", "1", "경찰서 (낮/ 안)"),
        ("S1. 응급실 / INT / 낮", "1", "응급실 / INT / 낮"),
        ("#2. 놀이터 (밤)", "2", "놀이터 (밤)"),
        ("17A. 교무실 / 낮", "17A", "교무실 / 낮"),
        ("씬 76-3. 옥상 - 밤", "76-3", "옥상 - 밤"),
        ("003   도로 변   [오후]", "3", "도로 변 [오후]"),
        ("5.\t학교.\t낮.\t", "5", "학교. 낮."),
        ("마루 / 낮", "", "마루 / 낮"),
        ("1. NHÀ ÔNG TƯ – NGOẠI – NGÀY", "1", "NHÀ ÔNG TƯ – NGOẠI – NGÀY"),
        ("VIII- Nhà kho/ nội/ngày", "VIII", "Nhà kho/ nội/ngày"),
        ("CẢNH 1. NỘI. NHÀ - ĐÊM", "1", "NỘI. NHÀ - ĐÊM"),
        ("Phân cảnh 1: Sân đình", "1", "Sân đình"),
        ("4A   NGOẠI. CHỢ - NGÀY      4A", "4A", "NGOẠI. CHỢ - NGÀY"),
        ("INT. LOFT - DAY\t\t12", "12", "INT. LOFT - DAY"),
        ("72 OMITTED", "72", "OMITTED"),
        ("I/E. FERRY - NIGHT", "", "I/E. FERRY - NIGHT"),
        ("EXT/INT. CAR - DAY", "", "EXT/INT. CAR - DAY"),
    ],
)
def test_headings(line, number, text):
    script = read_text(f"{line}\n문이 열린다.\n\n지우\t왔어?\n")
    heading = script.blocks[0]
    assert (heading.kind, heading.number, heading.text) == ("heading", number, text)
    assert typed.check(script, "words").status == "passed"


def numbers(text):
    return [block.number for block in read_text(text).blocks if block.kind == "heading"]


def test_a_heading_with_no_time_is_known_by_its_place_in_the_count():
    text = (
        "1. 마당. 낮.\n개가 짖는다.\n\n2. 여기저기.\n1. 우유\n2. 달걀\n\n"
        "3. 골목. 밤.\n조용하다.\n\n4. 옥상\n끝."
    )
    assert numbers(text) == ["1", "2", "3", "4"]


@pytest.mark.parametrize("label", ["등장인물\n", ""])
@pytest.mark.parametrize("time", [" / 낮", ""])
def test_a_numbered_cast_list_is_not_headings(label, time):
    cast = f"{label}1. 지우 (28) 빵집 주인\n2. 민호 (31) 배달원\n3. 할머니\n\n"
    scenes = f"1. 빵집{time}\n지우\t어서 와.\n\n2. 골목{time}\n민호\t간다.\n"
    assert numbers(cast + scenes) == ["1", "2"]


def test_a_cast_list_with_colons_holds_no_speeches():
    text = (
        "<등장인물>\n지우 : 빵집 주인\n민호 : 배달원\n\nS#1. 빵집 / 낮\n지우 : 어서 와.\n민호 : 응."
    )
    assert read_text(text).count(Kind.CHARACTER) == 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("지우(E): 여보세요?", ["지우 (E)", "여보세요?"]),
        ("지우\t(N) 그해 여름이었다.", ["지우 (N)", "그해 여름이었다."]),
        ("지우/민호 : 고맙습니다!", ["지우/민호", "고맙습니다!"]),
        ("일  동\t건배!", ["일동", "건배!"]),
        ("남자 1\t누구요?", ["남자 1", "누구요?"]),
        ("지우\t내일 - 아침", ["지우", "내일 - 아침"]),
        ("지우\t잠깐.\n\t거기 서.", ["지우", "잠깐.\n거기 서."]),
        ("Lan (thở dài): Muộn rồi.", ["Lan", "(thở dài)", "Muộn rồi."]),
        ("Người lái phà: Lên đi.", ["Người lái phà", "Lên đi."]),
        ("Ông Tư: Mấy giờ rồi? 5:30 à?", ["Ông Tư", "Mấy giờ rồi? 5:30 à?"]),
    ],
)
@pytest.mark.parametrize("name", ["script.txt", "script.fountain"])
def test_speeches_on_one_line(line, expected, name):
    blocks = outline(read_text(f"INT. ROOM - DAY\n\n{line}\n", name))[1:]
    assert [text for _, text in blocks] == expected
    assert (blocks[0][0], blocks[-1][0]) == ("character", "dialogue")


@pytest.mark.parametrize(
    "line",
    [
        "자막 : 3년 후",
        "<자막 : 서울>",
        "INS. 낡은 사진",
        "시계는 10:30을 가리킨다.",
        "끝.",
        "인서트.",
    ],
)
def test_captions_are_not_speeches(line):
    text = f"S#1. 빵집 / 낮\n지우 : 왔어?\n민호 : 응.\n{line}\n지우 : 앉아."
    assert ("action", line) in outline(read_text(text))


def test_a_sentence_with_a_colon_among_speeches_is_action_and_is_flagged():
    text = "NỘI. LỚP - NGÀY\nLan: Chào cô.\nTrên bảng có ghi: nghỉ học.\nLan: Về thôi."
    (action,) = [block for block in read_text(text).blocks if block.kind == "action"]
    assert action.text == "Trên bảng có ghi: nghỉ học."
    assert action.unsure


def test_fountain_keeps_its_marks_around_speeches_typed_on_one_line():
    text = "Title: 우산\n\n.부엌 #7#\n\n지우\t**불** 좀 꺼 줘.\n민호\t싫어.\n\n[[다시 쓸 것]]\n"
    script = read_text(text, "script.fountain")
    assert (script.title, script.blocks[0].number) == ("우산", "7")
    assert [block.marked for block in script.blocks[1:]] == [
        *("지우", "**불** 좀 꺼 줘.", "민호", "싫어.", "다시 쓸 것")
    ]


def test_a_text_file_that_is_fountain_reads_as_fountain():
    text = "EXT. PIER - DAWN #104# [[check tide]]\n\n@McCall\n*Row.*\n\nANA ^\nNo.\n\n> THE END <\n"
    assert read_text(text).blocks == read_text(text, "script.fountain").blocks
    assert read_text(text).blocks[0].number == "104"


def test_a_fountain_file_with_no_speeches_keeps_its_colons_as_action():
    script = read_text("INT. LAB - DAY\n\nSUPER: 1967\n\nWarning: keep out.\n", "script.fountain")
    assert [kind for kind, _ in outline(script)] == ["heading", "action", "action"]


def test_page_furniture_in_text_is_removed_and_a_split_speech_is_one():
    rows = [
        *((0, "INT. HALL - DAY"), None, (20, "ANA"), (10, "I waited."), (20, "(MORE)"), None),
        *((50, "(CONTINUED)"), None, (58, "2."), (0, "CONTINUED:"), None),
        *((20, "ANA (CONT'D)"), (10, "Nobody came."), None, (20, "BEN"), (10, "12.")),
    ]
    script = read_text(typed.as_text(rows))
    assert [text for _, text in outline(script)[1:]] == [
        *("ANA", "I waited. Nobody came.", "BEN", "12.")
    ]
    assert {item.reason for item in script.removed} >= {"MORE", "CONTINUED", "page number"}


def test_a_title_is_taken_from_the_front_only_on_evidence():
    scene = "\n\nS#1. 빵집 / 낮\n지우\t왔어?"
    script = read_text("제목: 우산 두 개\n각본: 한지우" + scene)
    assert [(x.label, x.text) for x in script.title_page] == [
        ("Title", "우산 두 개"),
        ("Author", "한지우"),
    ]
    assert not read_text("검은 화면" + scene).title_page


def test_prose_is_paragraphs_of_action():
    script = read_text("INT. is short.\nSo is EXT.\n\nANA\nwaits.\n\n12\n", prose=True)
    assert outline(script) == [
        ("action", "INT. is short.\nSo is EXT."),
        ("action", "ANA\nwaits."),
        ("action", "12"),
    ]
    assert not [warning for warning in script.warnings if "were found" in warning]


@pytest.mark.parametrize("gap", ["\n", ""], ids=["set apart", "right under action"])
def test_two_speeches_typed_side_by_side_are_dual_dialogue(gap):
    pair = """\
        EVA                             BEN (O.S.)
Stop.  Put that down                (louder)
and listen.                     Nobody sails tonight,
                                not even you.

The lamp goes out.
"""
    script = read_text(typed.as_text(typed.stacked(ENGLISH)) + gap + pair)
    assert outline(script)[len(ENGLISH) :] == [
        *(("character", "EVA"), ("dialogue", "Stop.  Put that down and listen.")),
        *(("character", "BEN (O.S.)"), ("parenthetical", "(louder)")),
        *(("dialogue", "Nobody sails tonight, not even you."), ("action", "The lamp goes out.")),
    ]
    assert [block.text for block in script.blocks if block.dual] == ["BEN"]
    assert typed.check(script, "words").status == "passed"


@pytest.mark.parametrize(
    "columns",
    [
        "ANA                 THE CLERK\nMcCALL              a fisherman\n",
        "지우                응\n민호                왜 불러?\n",
    ],
    ids=["cast", "names beside speeches"],
)
def test_other_columns_are_not_dual_dialogue(columns):
    script = read_text(f"{typed.as_text(typed.stacked(ENGLISH))}\n{columns}")
    assert not any(block.dual for block in script.blocks)


def test_dual_dialogue_with_its_names_flush_left():
    pair = "\nANA                 BEN\nStop.               Never.\n"
    blocks = read_text(typed.as_text(typed.stacked(ENGLISH, {})) + pair).blocks[-4:]
    assert [(x.text, x.dual) for x in blocks] == [
        *(("ANA", False), ("Stop.", False), ("BEN", True), ("Never.", False))
    ]
