"""`read` and `convert`."""

from tests.pages.test_pages import STRIPPED
from tests.studio_kit import SCRIPT


def test_read_gives_the_documented_json_and_needs_no_data_folder(process):
    text = "Title: Bến\n\nMở đầu.\n\nNỘI. BẾP - ĐÊM #12A#\n\nLAN (V.O.)\nVề *ngay* đi."

    result = process.json("read", process.file("a.fountain", text))

    before, heading, cue, line = result["blocks"]
    assert (result["language"], result["title"], before["scene"]) == ("vi", "Bến", 0)
    common = {"scene": 1, "revised": False}
    assert heading == {
        "id": "2",
        "kind": "heading",
        "text": "NỘI. BẾP - ĐÊM",
        "number": "12A",
        **common,
    }
    assert cue == {
        "id": "3",
        "kind": "character",
        "text": "LAN",
        "extension": "V.O.",
        "dual": False,
        **common,
    }
    assert line["text"] == "Về ngay đi."
    assert not (process.folder / "home").exists()


def test_read_takes_prose_and_a_language(process):
    text = "INT. is how a heading starts.\n\nANA\nwaits."

    result = process.json("read", process.file("a.txt", text), "--prose", "--language", "ko")

    assert [block["kind"] for block in result["blocks"]] == ["action", "action"]
    assert result["language"] == "ko"


def test_stripped_tone_marks_are_refused_unless_overridden(process):
    path = process.file("a.fountain", STRIPPED)

    assert "--override" in process.run("read", path, expect=2).stderr
    assert process.json("read", path, "--override", "The only copy")["warnings"]


def test_convert_goes_between_formats_by_suffix(process):
    source = process.file("a.fountain", SCRIPT)

    process.run("convert", source, "b.fdx")
    process.run("convert", "b.fdx", "new/c.docx")

    assert process.json("read", "new/c.docx")["blocks"] == process.json("read", source)["blocks"]


def test_convert_never_writes_over_its_input_or_an_unknown_type(process):
    source = process.file("a.fountain", SCRIPT)

    assert "same file" in process.run("convert", source, "a.fountain", expect=2).stderr
    assert "Cannot write" in process.run("convert", source, "a.xyz", expect=2).stderr
    assert [path.name for path in process.folder.iterdir()] == ["a.fountain"]


def test_changes_compares_drafts_across_formats(process):
    old = process.file("a.fountain", SCRIPT)
    process.run("convert", process.file("b.fountain", SCRIPT.replace("warm", "cold")), "b.fdx")
    expected = {"changed": [3], "added": [], "removed": [], "moved": []}
    assert process.json("changes", old, "b.fdx") == expected
    assert "INT. BAKERY" in process.run("changes", old, "b.fdx").stdout
