"""Fountain, FDX and typesetting against files that other people and programs wrote."""

import html
import json
import re

import pytest

from tests.formats.printed import lines, typeset
from tests.needs import corpus
from translation.formats.readers import read_screenplay
from translation.formats.writers import write_screenplay
from translation.screenplay.model import Kind

_ELEMENT = re.compile(
    r'<(h\d|p|div(?= class="transition")|span(?= class="h\d-synopsis"))([^>]*)>(.*?)</\1>'
)
_CLASSES = {"character": Kind.CHARACTER, "parenthetical": Kind.PARENTHETICAL}
_TAGS = {"h6": Kind.HEADING, "div": Kind.TRANSITION, "span": Kind.SYNOPSIS}


def read(path):
    return read_screenplay(path.read_bytes(), path.name)


def expected_lines(markup):
    """screenplain's HTML as (kind, line) pairs, in capitals because it capitalises some."""
    for row in markup.splitlines():
        for tag, attributes, inner in _ELEMENT.findall(row):
            kind = _TAGS.get(tag, Kind.SECTION)
            if tag == "p":
                plain = Kind.ACTION if 'class="action"' in row else Kind.DIALOGUE
                kind = next((k for name, k in _CLASSES.items() if name in attributes), plain)
            if "page-break" in attributes:
                yield Kind.PAGE_BREAK, ""
            for line in re.sub("</?span[^>]*>", "", inner).split("<br/>"):
                yield kind, html.unescape(line).replace("\xa0", " ").rstrip().upper()


def test_fountain_cases_read_as_screenplain_expects():
    cases = sorted(corpus("fountain-cases").glob("*.html"))
    assert len(cases) >= 15
    for case in cases:
        found = [
            (block.kind, line.upper())
            for block in read(case.with_suffix(".fountain")).blocks
            if block.kind is not Kind.NOTE
            for line in f"{block.number}{block.text}{block.suffix}{block.number}".split("\n")
        ]
        assert found == list(expected_lines(case.read_text())), case.name


def test_fountain_cases_agree_with_their_fdx():
    def by_line(script):
        return [(b.kind, b.dual, x) for b in script.blocks for x in b.text.split("\n") if x]

    cases = sorted(corpus("fountain-cases").glob("*.fdx"))
    assert len(cases) >= 9
    for case in cases:
        assert by_line(read(case)) == by_line(read(case.with_suffix(".fountain"))), case.name


@pytest.mark.parametrize("name", ["script.fountain", "script.fdx"])
def test_the_feature_has_its_true_counts(name):
    script = read(corpus("big-fish") / name)
    speakers = [block.text for block in script.blocks if block.kind is Kind.CHARACTER]
    assert (script.count(Kind.HEADING), len(speakers), len(set(speakers))) == (192, 768, 48)
    assert [field.label for field in script.title_page][:4] == [
        "Title",
        "Credit",
        "Author",
        "Source",
    ]


# The corpus's own figures (857, 967, 974) count each line of capitals between a blank line and
# text, so they take in transitions and headings, and miss cues with no blank line above.
@pytest.mark.parametrize(
    ("draft", "scenes", "speeches"), [(1, 76, 818), (2, 96, 925), (3, 98, 929)]
)
def test_drafts_with_missing_blank_lines_keep_every_scene(draft, scenes, speeches):
    script = read(corpus(f"lizard-people/draft{draft}.fountain"))
    assert (script.count(Kind.HEADING), script.count(Kind.CHARACTER)) == (scenes, speeches)


@pytest.mark.parametrize("suffix", [".fountain", ".fdx"])
@pytest.mark.parametrize("name", ["big-fish/script.fdx", "lizard-people/draft3.fountain"])
def test_a_real_feature_survives_a_round_trip(name, suffix):
    script = read(corpus(name))
    again = read_screenplay(write_screenplay(script, suffix), f"again{suffix}")
    assert again.everything() == script.everything()


def test_the_feature_is_within_three_pages_of_final_draft():
    assert abs(len(typeset(read(corpus("big-fish/script.fountain")))) - 128) <= 3


def splits_as_final_draft_does(folder):
    expected = json.loads((folder / "expected.json").read_text())["expected"]
    pages = [" ".join(lines(page)) for page in typeset(read(folder / "source.fountain"))]
    _title, first, second, *_ = (*pages, "")
    if expected["kind"] == "split":
        ends = first.endswith(f"{expected['top_fragment_ends_with']} (MORE)")
        return ends and f"(CONT'D) {expected['bottom_fragment_starts_with']}" in second
    page = (first, second)[expected["whole_on_page"] - 1]
    return expected["starts_with"] in page and "(MORE)" not in first


def test_ten_of_final_drafts_twelve_page_splits_match():
    folders = [path.parent for path in corpus("page-splits").glob("*/expected.json")]
    assert sum(map(splits_as_final_draft_does, folders)) >= 10
