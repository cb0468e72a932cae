import csv
from datetime import time
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from translation.errors import BadInput
from translation.formats import limits
from translation.formats.glossary import GlossaryEntry as Entry
from translation.formats.glossary import read_glossary, write_glossary

CLEAN = "source,target,note\nMara,마라,주인공\nlantern,등불,\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp949"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode(),
        "Our glossary,,\n\n Target ,SOURCE,Note\n마라, Mara ,주인공\n,,\n등불,lantern\n".encode(),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(data):
    assert read_glossary(data) == [Entry("Mara", "마라", "주인공"), Entry("lantern", "등불")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mara,마라\n", "header row"),
        ("source,target\nMara,\n", "Line 2 .* needs both"),
        ('source,target,note\nMara,마라,"lead\nlantern,등불,\n', "Line 2 .* never closed"),
        ("source,target\nOh, Mara,마라\n", "Line 2 .* more cells"),
        ("source,target\nMara,마라\nMARA,말아\n", "Line 3 .* an earlier line"),
    ],
)
def test_a_doubtful_glossary_is_refused_with_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        read_glossary(text.encode())


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output := BytesIO())
    return output.getvalue()


def test_a_workbook_is_read_from_the_sheet_with_the_header_and_numbers_as_typed():
    rows = [["Our glossary"], [], [None, "Source", "TARGET"], [None, 1973.0, "1973년"], []]
    data = workbook([["Read me"]], [*rows, [None, "rate", 0.1], [None, "at", time(9, 30)]])
    assert read_glossary(data) == [
        Entry("1973", "1973년"),
        Entry("rate", "0.1"),
        Entry("at", "9:30"),
    ]


def test_kinds_and_variants_are_optional_columns():
    text = (
        "sep=;\nkind;source;target;variants\nName;Minh;민수;김민수 | 민\nforbidden;;오빠\nkeep;OK\n"
    )
    assert read_glossary(text.encode()) == [
        Entry("Minh", "민수", kind="name", variants=("김민수", "민")),
        Entry("", "오빠", kind="forbidden"),
        Entry("OK", "", kind="keep"),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"source,target,kind\nAna,plain,address\n", "Line 2 .* choose from"),
        (b"source,target,kind\nAna,,forbidden\n", "Line 2 .* forbidden words"),
        (b"source,target\nssi,#NAME?\n", "Line 2 .* spreadsheet error"),
        (b"source,target,target\na,b,c\n", "two columns"),
        (workbook([["source", "target"], [], ["Mara"]]), "Line 3 .* needs both"),
        (workbook([["source", "target"]])[:300], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old Excel"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(BadInput, match=message):
        read_glossary(data)


def test_a_workbook_is_held_to_the_zip_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNZIPPED_BYTES", 1000)
    with pytest.raises(BadInput, match="Unzipped"):
        read_glossary(workbook([["source", "target"]]))


AWKWARD = [
    Entry("=1+1", "-ssi", "@home", "term", ("+1", "a|b", "c\\")),
    Entry("'=quoted", "'tis", 'He said "a;=b", twice'),
    Entry("007", "1e5", "TRUE"),
    Entry("", "오빠", "Đừng", "forbidden"),
]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_what_is_written_reads_back_exactly(suffix):
    assert read_glossary(write_glossary(AWKWARD, suffix)) == AWKWARD
    assert read_glossary(write_glossary([], suffix)) == []


def test_no_written_cell_is_a_formula():
    rows = csv.reader(write_glossary(AWKWARD, ".csv").decode("utf-8-sig").splitlines())
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    sheet = load_workbook(BytesIO(write_glossary(AWKWARD, ".xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
