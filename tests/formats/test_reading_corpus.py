"""Real scripts that nobody on this project wrote, against their true counts."""

from difflib import SequenceMatcher
from functools import cache

import pytest

from tests.formats.typed import check
from tests.needs import corpus
from translation.formats.readers import read_screenplay
from translation.screenplay.model import Kind, scenes


@cache
def read(name, *, prose=False):
    return read_screenplay(corpus(name).read_bytes(), name, prose=prose)


def removed(script, reason):
    return sum(item.count for item in script.removed if item.reason == reason)


@pytest.mark.parametrize(
    ("name", "language", "headings", "speeches"),
    [
        ("big-fish/script.fountain", "en", 192, 768),
        ("big-fish/script.fdx", "en", 192, 768),
        ("big-fish/script.pdf", "en", 192, 768),
        ("lizard-people/draft1.fountain", "en", 76, None),
        ("lizard-people/draft2.fountain", "en", 96, None),
        ("lizard-people/draft3.fountain", "en", 98, None),
        ("korean-feature/script.txt", "ko", 123, 1164),
        ("korean-short/script.hwp", "ko", 10, None),
        ("korean-short/script.hwpx", "ko", 10, None),
        ("korean-short/script.pdf", "ko", 10, None),
        ("vietnamese-short/script.pdf", "vi", 53, 158),
        ("word-script/script.docx", "en", 22, None),
        ("word-script/script.pdf", "en", 22, None),
    ],
)
def test_true_counts(name, language, headings, speeches):
    script = read(name)
    assert (script.language, script.count(Kind.HEADING)) == (language, headings)
    assert speeches in (None, script.count(Kind.CHARACTER))
    assert check(script, "words").status == "passed"
    assert check(script, "scene numbers").status != "failed"
    assert not any(result.stops for result in script.checks)


@pytest.mark.parametrize(
    ("name", "speakers"), [("big-fish/script.pdf", 48), ("vietnamese-short/script.pdf", 6)]
)
def test_speakers(name, speakers):
    assert len({x.text for x in read(name).blocks if x.kind is Kind.CHARACTER}) == speakers


def agreement(expected, actual):
    """The share of words that both readings have, in the same scene and with the same kind."""

    def words(scene):
        return [(block.kind, word) for block in scene for word in block.text.casefold().split()]

    pairs = zip(map(words, scenes(expected.blocks)), map(words, scenes(actual.blocks)), strict=True)
    same = total = 0
    for left, right in pairs:
        matches = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
        same += sum(match.size for match in matches)
        total += max(len(left), len(right))
    return same / total


@pytest.mark.parametrize(
    ("original", "pdf"),
    [
        ("big-fish/script.fdx", "big-fish/script.pdf"),
        ("word-script/script.docx", "word-script/script.pdf"),
    ],
)
def test_a_pdf_agrees_with_its_original_on_the_kinds_of_words(original, pdf):
    assert agreement(read(original), read(pdf)) >= 0.99


def test_hwp_hwpx_and_their_pdf_agree():
    def letters(script):
        return [(x.kind, letter) for x in script.everything() for letter in "".join(x.text.split())]

    hwp, hwpx, pdf = (read(f"korean-short/script.{suffix}") for suffix in ("hwp", "hwpx", "pdf"))
    assert hwp == hwpx
    # The PDF cannot show whether a gap after punctuation was a typed space.
    assert letters(pdf) == letters(hwpx)


def test_the_vietnamese_short_keeps_its_numbers_and_its_dual_pair():
    script = read("vietnamese-short/script.pdf")
    numbers = [block.number for block in script.blocks if block.kind is Kind.HEADING]
    assert all(numbers)
    assert {"4A", "29D"} <= set(numbers)
    assert sum(block.dual for block in script.blocks) == 1
    assert removed(script, "CONTINUED") == 20


def test_a_watermark_header_and_footer_leave_every_page():
    script = read("watermarked/script.pdf")
    for reason in ("watermark", "header", "footer"):
        assert removed(script, reason) == 5
    kept = " ".join(block.text for block in script.everything())
    assert not [
        x.text for x in script.removed if x.reason in ("watermark", "header") and x.text in kept
    ]
    assert check(script, "words").status == "passed"


@pytest.mark.parametrize(
    ("language", "status"), [("vi", "passed"), ("en", "not_run"), ("ko", "not_run")]
)
def test_professional_prose_raises_no_alarm(language, status):
    script = read(f"parallel-news/{language}.txt", prose=True)
    assert (script.language, check(script, "tone marks").status) == (language, status)
