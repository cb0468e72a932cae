import pytest
from hypothesis import given

from tests.formats.generated import screenplays, seeded
from translation.formats.fountain.reader import parse
from translation.formats.writers import write_screenplay, write_warnings
from translation.screenplay.model import Block, Kind, Screenplay

ANA = Block(Kind.CHARACTER, "ANA")


def written(script):
    return write_screenplay(script, ".fountain").decode()


@seeded
@given(screenplays())
def test_a_round_trip_loses_nothing(script):
    assert parse(written(script)).everything() == script.everything()


def test_ordinary_fountain_is_written_as_it_was_typed():
    source = (
        "Title: Mud\nContact:\n    1 Pier Road\n    Busan\n\n# Act One\n\nINT. SHED - DAY #1#\n\n"
        "= They meet.\n\nBANG\n\nRain on **tin**, 2 * 3 drops.\nMORE RAIN\nA door.\n\n"
        "ANA (V.O.)\n(low)\nNO\nNot my_file.\n\nBO ^\n~La la\n\n[[louder]]\n\nCUT TO:\n\n"
        "===\n\n> THE END <\n"
    )
    assert written(parse(source)) == source


def test_korean_and_vietnamese_are_forced_so_that_other_tools_read_them():
    script = parse(
        "S#1. 부엌 / 밤\n\n지우\n불 좀 꺼 줘.\n\n암전\n\nNỘI. BẾP - ĐÊM\n\nĐỨC\nVề thôi."
    )
    assert written(script) == (
        ".부엌 / 밤 #1#\n\n@지우\n불 좀 꺼 줘.\n\n> 암전\n\n.NỘI. BẾP - ĐÊM\n\n@ĐỨC\nVề thôi.\n"
    )


@pytest.mark.parametrize("kind", [Kind.ACTION, Kind.DIALOGUE])
@pytest.mark.parametrize(
    "line",
    ["INT. SHED - DAY", "CUT TO:", "ANA", "@home", "# of us", "~5 km", "> 3 <", "===", "/* x */"],
)
def test_a_line_that_looks_like_a_mark_stays_text_with_no_backslash(kind, line):
    script = Screenplay(
        [ANA, Block(Kind.DIALOGUE, "Go."), ANA, Block(kind, f"{line}\n{line}\nEnd.")]
    )
    assert parse(written(script)).blocks == script.blocks
    assert "\\" not in written(script)


def test_an_opening_line_with_a_colon_is_not_a_title_page():
    script = Screenplay([Block(Kind.ACTION, "Place: Huế\nDate: 1968")])
    assert parse(written(script)).everything() == script.blocks


def test_what_fountain_cannot_hold_is_named():
    script = Screenplay([Block(Kind.DIALOGUE, "Go.", revised=True)])
    revisions, stray = write_warnings(script, ".fountain")
    assert "revision marks" in revisions
    assert "no cue" in stray
