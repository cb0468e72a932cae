import pytest
from hwpx import HwpxDocument

from tests.formats import typed
from tests.formats.typed import KOREAN, as_hwp, outline, removed
from translation.formats.readers import read_screenplay

both_formats = pytest.mark.parametrize("file_format", ["hwp", "hwpx"])


def read(data, file_format):
    script = read_screenplay(data, f"script.{file_format}")
    assert typed.check(script, "words").status == "passed", typed.check(script, "words").message
    return script


@both_formats
@pytest.mark.parametrize("separator", ["\t", " : "])
def test_a_korean_script(file_format, separator):
    data = as_hwp(typed.run_in(KOREAN, separator), file_format)
    assert outline(read(data, file_format)) == KOREAN


@both_formats
def test_a_line_break_stays_inside_its_speech(file_format):
    data = as_hwp(["지우\t왔어?\n앉아.", "지우가 웃는다."], file_format)
    assert outline(read(data, file_format)) == [
        ("character", "지우"),
        ("dialogue", "왔어?\n앉아."),
        ("action", "지우가 웃는다."),
    ]


@both_formats
def test_tables_emphasis_and_headers(file_format):
    document = HwpxDocument.new()
    document.page.set_header(text="대외비")
    document.add_paragraph("문이 ").add_run("쾅", bold=True)
    table = document.add_table(1, 2)
    table.set_cell_text(0, 0, "민호")
    table.set_cell_text(0, 1, "누구야?")
    script = read(document.to_bytes(format=file_format), file_format)
    assert [block.marked for block in script.blocks] == ["문이 **쾅**", "민호", "누구야?"]
    assert list(removed(script)) == [("header", "대외비")]


def test_tracked_deletions_are_accepted():
    def delete(xml):
        return xml.replace("빨간 ", '<hp:deleteBegin Id="1"/>빨간 <hp:deleteEnd Id="1"/>')

    data = typed.rezipped(as_hwp(["빨간 우산이 있다."]), {"Contents/section0.xml": delete})
    script = read(data, "hwpx")
    assert outline(script) == [("action", "우산이 있다.")]
    assert removed(script) == {("tracked deletion", "빨간"): 1}
