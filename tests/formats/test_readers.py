"""What every reader promises, and what is refused."""

import struct
import unicodedata
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pypdfium2
import pytest
from hwpx.hwp5.cfb import CompoundFile, build_compound_file, read_all_streams
from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.formats import typed
from tests.formats.typed import ENGLISH, KOREAN, VIETNAMESE, as_hwp, as_pdf, outline, stacked
from translation.errors import BadInput
from translation.formats import limits
from translation.formats.readers import READERS, read_screenplay
from translation.formats.writers import write_screenplay


def flush(blocks):
    return typed.as_text(stacked(blocks, {}, wrap=False))


def as_fdx(blocks):
    return write_screenplay(typed.read_text(flush(blocks)), ".fdx")


MAKERS = {
    ".fountain": lambda blocks: flush(blocks).encode(),
    ".spmd": lambda blocks: flush(blocks).encode(),
    ".txt": lambda blocks: typed.as_text(stacked(blocks)).encode(),
    ".fdx": as_fdx,
    ".pdf": lambda blocks: as_pdf([stacked(blocks)]),
    ".docx": typed.laid_out_docx,
    ".hwp": lambda blocks: as_hwp(flush(blocks).split("\n"), "hwp"),
    ".hwpx": lambda blocks: as_hwp(flush(blocks).split("\n")),
}


def refusal(data, name):
    with pytest.raises(BadInput) as error:
        read_screenplay(data, name)
    return str(error.value)


@pytest.mark.parametrize("suffix", READERS)
class TestEveryReader:
    def test_gives_the_blocks_and_accounts_for_every_word(self, suffix):
        script = read_screenplay(MAKERS[suffix](VIETNAMESE), f"Script{suffix.upper()}")
        assert outline(script) == VIETNAMESE
        assert script.language == "vi"
        assert [block.key for block in script.blocks] == list(range(1, len(VIETNAMESE) + 1))
        assert {check.name: check.status for check in script.checks} == {
            "tone marks": "passed",
            "words": "passed",
            "scene numbers": "not_run",
            "unsure lines": "passed",
        }

    def test_reads_nfd_as_nfc(self, suffix):
        blocks = [("heading", "NỘI. BẾP - ĐÊM"), ("character", "ĐỨC"), ("dialogue", "Về thôi.")]
        decomposed = [(kind, unicodedata.normalize("NFD", text)) for kind, text in blocks]
        assert outline(read_screenplay(MAKERS[suffix](decomposed), f"a{suffix}")) == blocks

    def test_reports_stripped_marks_without_raising(self, suffix):
        blocks = [("action", "Nguoi dan ong buoc vao nha roi dat chiec non len ban, khong noi gi.")]
        script = read_screenplay(MAKERS[suffix](blocks), f"a{suffix}")
        assert typed.check(script, "tone marks").stops

    def test_reads_prose_in_the_language_that_is_given(self, suffix):
        data = MAKERS[suffix](ENGLISH)
        script = read_screenplay(data, f"a{suffix}", language="ko", prose=True)
        assert {block.kind for block in script.blocks} == {"action"}
        assert (script.language, typed.check(script, "words").status) == ("ko", "passed")

    @pytest.mark.parametrize("data", [b"", b" \r\n"])
    def test_refuses_an_empty_file(self, suffix, data):
        assert "empty" in refusal(data, f"a{suffix}")

    def test_refuses_a_file_that_is_too_large(self, suffix):
        assert "50 MB" in refusal(bytes(limits.MAX_BYTES + 1), f"a{suffix}")

    def test_refuses_another_format_under_its_name(self, suffix):
        other = ".docx" if suffix == ".pdf" else ".pdf"
        assert f"really a {other} file" in refusal(MAKERS[other](ENGLISH), f"a{suffix}")


@pytest.mark.parametrize("suffix", [".fdx", ".pdf", ".docx", ".hwp", ".hwpx"])
def test_a_file_that_is_cut_short_or_is_only_text_is_damaged(suffix):
    data = MAKERS[suffix](ENGLISH)
    assert "damaged" in refusal(data[: len(data) // 2], f"a{suffix}")
    assert "damaged" in refusal(b"INT. HALL - DAY", f"a{suffix}")


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CP949": lambda text: text.encode("cp949"),
    "NFD": lambda text: unicodedata.normalize("NFD", text).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", ["a.txt", "a.fountain"])
def test_however_text_was_saved_it_reads_like_a_clean_file(saved, name):
    text = "\n\n".join(typed.run_in(KOREAN))
    script = read_screenplay(SAVED[saved](text), name)
    assert script == typed.read_text(text, name)
    assert outline(script) == KOREAN


@pytest.mark.parametrize("person", ["Doë Fâné", "DOË FÂNÉ", "Fâné"])
@pytest.mark.parametrize("name", ["a.txt", "a.fountain"])
def test_utf_8_that_is_valid_in_another_encoding_too_is_utf_8(person, name):
    blocks = [
        ("heading", "INT. HALL - DAY"),
        ("action", "Rain runs down the ticket window and the coins lie in the drawer."),
        ("character", "ANA"),
        ("dialogue", f"I waited for {person}."),
    ]
    assert outline(typed.read_text(flush(blocks), name)) == blocks


def scan(canvas, number):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 612, 792)
    canvas.drawString(300, 30, f"Copy {number}")


def hwp_with(change):
    streams = dict(read_all_streams(CompoundFile(as_hwp(["지우\t왔어?"], "hwp"))))
    return build_compound_file(list((streams | change(streams)).items()))


def flagged_hwp(flag):
    def change(streams):
        header = streams["FileHeader"]
        return {"FileHeader": header[:36] + struct.pack("<I", 1 | flag) + header[40:]}

    return hwp_with(change)


def encrypted_hwpx():
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    return typed.rezipped(as_hwp(["지우"]), {"META-INF/manifest.xml": lambda _: manifest})


def long_pdf():
    document = pypdfium2.PdfDocument.new()
    for _ in range(limits.MAX_PAGES + 1):
        document.new_page(612, 792)
    document.save(stream := BytesIO())
    return stream.getvalue()


def inflating(data):
    stream = BytesIO(data)
    with ZipFile(stream, "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding.xml", bytes(limits.MAX_UNZIPPED_BYTES + 1))
    return stream.getvalue()


def nested(tag):
    return f"<{tag}>" * limits.MAX_XML_DEPTH + f"</{tag}>" * limits.MAX_XML_DEPTH


ENTITY = b'<!DOCTYPE FinalDraft [<!ENTITY a "b">]><FinalDraft>&a;</FinalDraft>'
LONG_PARAGRAPH = "rain " * (limits.MAX_CHARACTERS // 4)
REFUSED = {
    "scan.pdf": (lambda: as_pdf([[], []], stamp=scan), "scan.*OCR"),
    "blank.pdf": (lambda: as_pdf([[]]), "no text"),
    "locked.pdf": (lambda: as_pdf([stacked(ENGLISH)], encrypt="tide"), "encrypted.*password"),
    "old.hwp": (lambda: b"HWP Document File V3.00 \x1a\1\2\3\4\5", "HWP 3.*save it as"),
    "locked.hwp": (lambda: flagged_hwp(2), "encrypted.*password"),
    "distributed.hwp": (lambda: flagged_hwp(4), "distribution.*editable"),
    "corrupt.hwp": (lambda: hwp_with(lambda _: {"BodyText/Section0": b"\xff" * 9}), "damaged"),
    "locked.hwpx": (encrypted_hwpx, "encrypted.*password"),
    "zipped.hwp": (lambda: as_hwp(["지우"]), "really a .hwpx"),
    "old.doc": (lambda: build_compound_file([("WordDocument", b"x")]), r"\.doc\b.*save it as"),
    "renamed.docx": (lambda: build_compound_file([("WordDocument", b"x")]), r"old Word.*\.docx"),
    "locked.docx": (lambda: build_compound_file([("EncryptedPackage", b"x")]), "encrypted"),
    "blank.docx": (lambda: typed.as_docx(["", " "]), "empty"),
    "rich.txt": (lambda: rb"{\rtf1 Rain.}", "RTF"),
    "photo.pdf": (lambda: b"\xff\xd8\xff\xe0", "picture"),
    "draft.txt": (lambda: as_fdx(ENGLISH), "really a .fdx"),
    "script.pages": (lambda: b"Rain.", r"readable types.*\.hwpx"),
    "entity.fdx": (lambda: ENTITY, "entities"),
    "deep.fdx": (lambda: f"<FinalDraft>{nested('a')}</FinalDraft>".encode(), "100 levels"),
    "deep.docx": (lambda: typed.docx_with_body(nested("w:sdt")), "100 levels"),
    "inflating.docx": (lambda: inflating(typed.as_docx(["Rain."])), "Unzipped.*200 MB"),
    "long.pdf": (long_pdf, "1,500 pages"),
    "long.txt": (lambda: b"Rain.\n" * (limits.MAX_LINES + 1), "1,500 pages"),
    "long.fountain": (LONG_PARAGRAPH.encode, "1,500 pages"),
    "long.docx": (lambda: typed.docx_with_body(f"<w:t>{LONG_PARAGRAPH}</w:t>"), "1,500 pages"),
    "long.fdx": (lambda: b"<FinalDraft>" + b"<a/>" * limits.MAX_XML_TAGS, "1,500 pages"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_cause(name):
    make, cause = REFUSED[name]
    with pytest.raises(BadInput, match=cause):
        read_screenplay(make(), name)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_UNZIPPED_BYTES", "Unzipped"), ("MAX_HWP_BODY_BYTES", "pages")]
)
def test_an_hwp_file_is_measured_before_it_is_converted(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2_000)
    assert cause in refusal(as_hwp(["비가 온다. " * 500], "hwp"), "a.hwp")


def test_reading_a_pdf_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "PDF_SECONDS", 0)
    assert "longer than the limit" in refusal(as_pdf([stacked(ENGLISH)]), "a.pdf")


def test_scanned_pages_among_others_are_named():
    def scan_the_second(canvas, number):
        return number == 2 and scan(canvas, number)

    data = as_pdf([stacked(ENGLISH), [], stacked(ENGLISH)], stamp=scan_the_second)
    assert read_screenplay(data, "a.pdf").warnings == [
        "These pages are pictures, and any text in them was not read: 2."
    ]
