import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from review.anchoring import Range, follow, locate, pieces, was_edited
from review.diff import edits
from review.highlights import Highlight, cut_runs
from studio.presenters.markup import block_html
from translation.screenplay.emphasis import Span
from translation.screenplay.model import Block, Kind

SECTION = {4: "가자. 얼른 가자.", 5: "민수", 9: "Chị đợi 😀 nhé.\n  Rồi đi.", 10: "가자."}


@pytest.mark.parametrize(
    ("quote", "block", "offset", "expected"),
    [
        ("  얼른\n", None, 0, (4, 4, 4, 6)),
        ("가자", 10, 0, (10, 0, 10, 2)),
        ("가자", 4, 3, (4, 7, 4, 9)),
        ("얼른", 10, 0, (4, 4, 4, 6)),
        ("얼른", 777, 0, (4, 4, 4, 6)),
        ("nhé", 9, 0, (9, 10, 9, 13)),
        (unicodedata.normalize("NFD", "đợi"), 9, 0, (9, 4, 9, 7)),
        ("가자.\n\n민수\nChị", 4, 0, (4, 7, 9, 3)),
        ("nhé.\nRồi", 9, 0, (9, 10, 9, 20)),
    ],
)
def test_a_quote_is_found_in_its_block_or_else_in_its_section(quote, block, offset, expected):
    assert locate(SECTION, quote, block, offset) == expected


@pytest.mark.parametrize("quote", ["", " \n", "chị đợi", "Chi doi", "얼른  가자", "가자!", "가.."])
def test_a_near_miss_is_not_found(quote):
    assert locate(SECTION, quote, 4) is None


def test_a_range_across_blocks_has_a_piece_in_each():
    assert list(pieces(Range(4, 7, 9, 3), SECTION)) == [(4, 7, 10), (5, 0, 2), (9, 0, 3)]


def test_a_note_follows_its_own_words_and_never_jumps_to_another_occurrence():
    old, second = {1: "go now, go home"}, Range(1, 8, 1, 10)

    assert follow(second, old, {1: "please go now, go home"}) == Range(1, 15, 1, 17)
    assert follow(second, old, {1: "go now, run home"}) is None


@pytest.mark.parametrize(
    ("new", "edited"),
    [
        ("I will leave at noon today", True),
        ("I will not go at noon today", True),
        ("I will go back at noon today", True),
        ("I will go at noon tomorrow", False),
    ],
)
def test_an_edit_counts_when_it_is_in_or_beside_the_quote(new, edited):
    assert was_edited(Range(1, 7, 1, 9), {1: "I will go at noon today"}, {1: new}) is edited


def test_changes_are_whole_words():
    old, new = "민수가 집에 간다.", "민준이 집에 간다!"
    found = [(old[e.start : e.end], new[e.new_start : e.new_end]) for e in edits(old, new)]
    assert found == [("민수가", "민준이"), (".", "!")]


texts = st.text("ab 가.\n😀", max_size=25)


@given(texts, texts)
def test_applying_the_edits_gives_the_new_text(old, new):
    result = old
    for edit in reversed(edits(old, new)):
        result = result[: edit.start] + new[edit.new_start : edit.new_end] + result[edit.end :]
    assert result == new


@given(texts.filter(bool), texts, st.data())
def test_a_followed_range_holds_the_same_words(old, new, data):
    start = data.draw(st.integers(0, len(old) - 1))
    end = data.draw(st.integers(start + 1, len(old)))

    moved = follow(Range(1, start, 1, end), {1: old}, {1: new})

    assert moved is None or new[moved.start : moved.end] == old[start:end]


def test_overlapping_notes_are_cut_at_every_edge():
    marks = [Highlight(0, 4, "suspect", "1"), Highlight(2, 6, "naturalness", "2")]

    runs = cut_runs("abcdefg", (), marks)

    notes = [(run.text, [int(mark.card) for mark in run.highlights]) for run in runs]
    assert notes == [("ab", [1]), ("cd", [1, 2]), ("ef", [2]), ("g", [])]


def test_highlighted_text_stays_text_and_keeps_its_emphasis():
    block = Block(Kind.ACTION, "<b>&x", (Span(3, 5, "italic"),))

    html = block_html(block, [Highlight(0, 4, "suspect", "7")])

    mark = '<mark class="suspect" data-notes="7">'
    assert html == f"{mark}&lt;b&gt;</mark>{mark}<i>&amp;</i></mark><i>x</i>"
