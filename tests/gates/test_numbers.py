"""The numbers gate on whole scripts: passages, keys, its self-test and hostile text."""

from dataclasses import replace
from importlib.resources import files
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import number_gate
from tests.needs import corpus
from translation.formats.readers import read_screenplay
from translation.gates.base import Extra, Subject
from translation.gates.numbers import GATE
from translation.gates.numbers.reading import read_numbers
from translation.languages import ENGLISH, KOREAN, LANGUAGES
from translation.languages.numerals import NUMERALS
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def script(*lines, source=ENGLISH, target=KOREAN, **fields):
    """Rows keyed from 1, each from a kind, its text and its translation or None."""
    rows = [
        Row(Block(kind, text, key=key), 1, None if words is None else Block(kind, words, key=key))
        for key, (kind, text, words) in enumerate(lines, 1)
    ]
    return Subject(source, target, rows, **fields)


def found(subject):
    return [(finding.severity, finding.key) for finding in GATE.check(subject).findings]


def sample(source, target):
    ours, theirs = (
        read_screenplay((files("studio") / "sample" / name).read_bytes(), name)
        for name in (f"{source}.fountain", f"{target}.fountain")
    )
    ours.assign_keys()
    blocks = zip(ours.everything(), theirs.everything(), strict=True)
    rows = [Row(block, 1, replace(other, key=block.key)) for block, other in blocks]
    return Subject(LANGUAGES[source], LANGUAGES[target], rows)


def catches_its_plants(subject):
    before = set(GATE.check(subject).findings)
    plants = GATE.plant(subject)
    return bool(plants) and all(
        any(new.key in plant.keys for new in set(GATE.check(plant.subject).findings) - before)
        for plant in plants
    )


CUE = (Kind.CHARACTER, "MINH", "민")
MOVED = (
    CUE,
    (Kind.DIALOGUE, "Twelve years.", "기다렸어."),
    (Kind.PARENTHETICAL, "(beat)", "(사이)"),
    (Kind.DIALOGUE, "I waited.", "십이 년을."),
)


def test_a_number_may_move_within_a_speech_but_not_to_the_next():
    assert found(script(*MOVED)) == []
    assert found(script(*MOVED[:2], CUE, MOVED[3])) == [("warn", 2), ("warn", 4)]


def test_a_conflict_is_reported_on_the_block_that_holds_the_quote():
    subject = script(*MOVED[:3], (Kind.DIALOGUE, "I waited.", "이십 년을."))
    [finding] = GATE.check(subject).findings
    assert (finding.severity, finding.key, finding.quote) == ("block", 4, "이십 년")


def test_only_the_given_keys_are_examined_and_the_rest_of_their_speech_is_context():
    wrong = (Kind.ACTION, "5 men.", "남자 6명.")
    assert found(script(wrong, wrong, keys=frozenset({2}))) == [("block", 2)]
    assert found(script(*MOVED, keys=frozenset({4}))) == []


def test_a_gap_is_not_examined_though_its_words_may_have_moved():
    assert GATE.check(script((Kind.ACTION, "5 men.", None))).examined == 0
    merged = script(
        CUE, (Kind.DIALOGUE, "Wait.", "5분 기다려."), (Kind.DIALOGUE, "5 minutes.", None)
    )
    assert found(merged) == []


def test_a_number_in_an_extra_block_of_the_speech_is_not_absent():
    lines = (CUE, (Kind.DIALOGUE, "Wait 5 minutes.", "기다려."))
    assert found(script(*lines)) == [("warn", 2)]
    assert found(script(*lines, extras=[Extra(2, (Block(Kind.DIALOGUE, "5분만."),))])) == []


def test_headings_and_cue_extensions_count_but_names_and_scene_numbers_do_not():
    cue, heading = Block(Kind.CHARACTER, "COP #2", key=1), Block(Kind.HEADING, "ROOM 12", key=2)

    def check(name, age, room, number):
        rows = [
            Row(replace(cue, extensions=("AGE 9",)), 1, Block(cue.kind, name, extensions=(age,))),
            Row(replace(heading, number="4"), 1, Block(heading.kind, room, number=number)),
        ]
        return found(Subject(ENGLISH, KOREAN, rows))

    assert check("경찰 3", "9살", "12호실", "5") == []
    assert check("경찰 2", "8살", "21호실", "4") == [("block", 1), ("block", 2)]


def test_a_name_in_the_cast_is_no_number():
    assert ("warn", 1) in found(script((Kind.ACTION, "JUNE (24) waits.", "준(24), 기다린다.")))
    cast = ((Kind.CHARACTER, "JUNE", "준"), (Kind.DIALOGUE, "Hi.", "안녕."))
    assert found(script((Kind.ACTION, "JUNE (24) waits.", "준(24), 기다린다."), *cast)) == []
    assert found(script((Kind.ACTION, "JUNE (24) waits.", "준(25), 기다린다."), *cast)) == [
        ("block", 1)
    ]


def test_a_script_with_no_numbers_is_not_run():
    outcome = GATE.check(script((Kind.ACTION, "She leaves.", "그녀가 떠난다.")))
    assert outcome.examined == 0
    assert "no numbers" in outcome.reason


@pytest.mark.parametrize("side", ["source", "target"])
def test_a_language_with_no_numerals_is_not_run(side):
    thai = replace(ENGLISH, code="th", name="Thai")
    outcome = GATE.check(script((Kind.ACTION, "5", "6"), **{side: thai}))
    assert (outcome.examined, list(outcome.findings)) == (0, [])
    assert "Thai" in outcome.reason


@pytest.mark.parametrize("pair", [("vi", "ko"), ("ko", "vi")])
def test_nothing_blocks_in_the_sample(pair):
    subject = sample(*pair)
    outcome = GATE.check(subject)
    assert outcome.examined >= 10
    assert [finding for finding in outcome.findings if finding.severity == "block"] == []
    assert catches_its_plants(subject)


def test_a_plant_changes_a_real_number_in_a_copy_and_narrows_to_its_speech():
    subject = script((Kind.ACTION, "Rain.", "비."), CUE, (Kind.DIALOGUE, "I am 29.", "29살이야."))
    [plant] = GATE.plant(subject)
    assert plant.subject.keys == plant.keys == {2, 3}
    assert [row.source for row in plant.subject.rows] == [row.source for row in subject.rows]
    assert found(plant.subject) == [("block", 3)]
    assert found(subject) == []


def test_a_plant_appends_numbers_where_there_are_only_words_and_stays_within_the_keys():
    subject = script((Kind.ACTION, "7 men.", "7명."), *MOVED, keys=frozenset({2, 3, 4, 5}))
    [plant] = GATE.plant(subject)
    assert plant.subject.keys == {2, 3, 4, 5}
    assert found(plant.subject) == [("block", 3)]


def soup(code):
    """Text made of a language's own numerals and the marks that join them, in any order."""
    table = NUMERALS[code]
    words = [*table.words, *table.scales, *table.ordinals, *table.fixed]
    words += "|".join([*table.after.values(), *table.before.values()]).split("|")
    marks = [*" " * 12, *".,:/-~'%$(İ²½", " kém ", " rưỡi", " to ", " point ", "분의 ", " phần "]
    digits = st.integers(0, 3000).map(str) | st.sampled_from(["0", "00", "1", "٣", "７", "𝟘"])
    pieces = st.sampled_from(words) | st.sampled_from(marks) | digits
    return st.lists(pieces, max_size=14).map("".join)


@pytest.mark.parametrize(("source", "target"), list(permutations(NUMERALS, 2)))
@QUICK
@given(data=st.data())
def test_any_text_gives_exact_quotes_and_a_plant_that_is_caught(source, target, data):
    text, words = data.draw(soup(source)), data.draw(soup(target))
    subject = script((Kind.ACTION, text, words), source=LANGUAGES[source], target=LANGUAGES[target])
    assert all(finding.quote in words for finding in GATE.check(subject).findings)
    assert catches_its_plants(subject)


@pytest.mark.parametrize("code", NUMERALS)
@QUICK
@given(data=st.data())
def test_any_text_agrees_with_itself(code, data):
    text, language = data.draw(soup(code)), LANGUAGES[code]
    assert found(script((Kind.ACTION, text, text), source=language, target=language)) == []


@QUICK
@given(st.integers(11, 10**15))
def test_any_number_is_read_from_sino_korean_and_from_grouped_digits(value):
    def below_myriad(part):
        digits = zip(f"{part:04}", ("천", "백", "십", ""), strict=True)
        return "".join("영일이삼사오육칠팔구"[int(d)] + scale for d, scale in digits if d != "0")

    myriads = [
        (value // 10 ** (4 * (3 - i)) % 10**4, s) for i, s in enumerate(("조", "억", "만", ""))
    ]
    spelled = " ".join(below_myriad(part) + scale for part, scale in myriads if part)
    for code, text in (
        ("ko", f"{spelled} 원"),
        ("en", f"{value:,}"),
        ("vi", f"{value:,}".replace(",", ".")),
    ):
        assert [mention.value for mention in read_numbers(text, NUMERALS[code])] == [value]


def test_a_number_of_ten_thousand_digits_is_compared_to_its_last():
    digits = "1234567890" * 1000
    assert found(script((Kind.ACTION, digits, digits))) == []
    assert found(script((Kind.ACTION, digits, digits[:-1] + "7"))) == [("block", 1)]


def test_thousands_of_numbers_in_one_line_are_each_compared():
    source, target = ("; ".join(map(str, range(n, n + 2000))) for n in (10_000, 20_000))
    assert found(script((Kind.ACTION, source, target))) == [("block", 1)] * 2000


@pytest.mark.parametrize("pair", number_gate.PAIRS)
def test_only_real_slips_block_in_professional_translations(pair):
    lines = number_gate.numbered(number_gate.read_corpus(corpus("parallel-news")), pair)
    findings = number_gate.findings_in(pair, lines)
    blocked = {finding.key for finding in findings if finding.severity == "block"}
    assert blocked
    assert blocked <= number_gate.slips_in(pair)
