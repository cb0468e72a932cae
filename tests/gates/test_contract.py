"""What every gate promises, with a row for each."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gates.subjects import lines, read, sample, sample_scripts, stand_in
from tests.needs import corpus
from translation.gates.base import Finding, Gate, Outcome, Plant
from translation.gates.rules import parse_rules
from translation.gates.runner import GATES, run_gate, run_gates
from translation.languages import ENGLISH
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.rows import with_words

FAULTS = {
    "structure": ("배 끊겼소.", None),
    "language": ("배 끊겼소.", "“배 끊겼소.”"),
    "names": ("아무도 없는데", "사우 아줌마도 없는데"),
    "locks": ("배 끊겼소.", "젠장, 배 끊겼소."),
    "numbers": ("란(29)", "란(31)"),
    "rules": ("배 끊겼소.", "오빠, 배 끊겼소."),
}
"""Words of the sample, and what they become for that gate to block."""

RULES = parse_rules([{"type": "forbidden", "text": "오빠"}])
BANNED = Term(TermKind.FORBIDDEN, "", "젠장")
each_gate = pytest.mark.parametrize("gate", GATES, ids=lambda gate: gate.name)


@pytest.fixture(scope="module")
def sound():
    subject = sample()
    return replace(subject, terms=[*subject.terms, BANNED], rules=RULES)


def damaged(subject, gate):
    old, new = FAULTS[gate.name]
    row = next(row for row in subject.rows if old in row.target.text)
    target = new and with_words(row.source, row.target.text.replace(old, new))
    rows = [replace(row, target=target) if other is row else other for other in subject.rows]
    return replace(subject, rows=rows), row.key, target


def test_every_gate_has_a_row():
    assert [gate.name for gate in GATES] == list(FAULTS)


@each_gate
def test_the_sample_passes_with_its_locks(gate, sound):
    result = run_gate(gate, sound)
    assert (result.status, result.trusted) == ("passed", True)
    assert result.examined > 0
    assert [finding for finding in result.findings if finding.severity == "block"] == []


@each_gate
def test_a_fault_is_one_block_with_an_exact_quote_and_the_gate_stays_trusted(gate, sound):
    subject, key, target = damaged(sound, gate)
    result = run_gate(gate, subject)
    (finding,) = [finding for finding in result.findings if finding.severity == "block"]
    assert (result.status, result.trusted, finding.key) == ("failed", True, key)
    assert finding.quote in (target.text if target else "")
    assert bool(finding.quote) == bool(target)


@each_gate
def test_only_the_chosen_keys_are_examined(gate, sound):
    subject, key, _ = damaged(sound, gate)
    elsewhere = frozenset(row.key for row in subject.rows if abs(row.key - key) > 2)
    assert run_gate(gate, replace(subject, keys=elsewhere)).status == "passed"
    assert run_gate(gate, replace(subject, keys=frozenset({key}))).status == "failed"


@each_gate
def test_rows_that_wait_for_their_turn_are_no_fault(gate, sound):
    done, waiting = sound.rows[:20], sound.rows[20:]
    rows = [*done, *(replace(row, target=None) for row in waiting)]
    subject = replace(sound, rows=rows, keys=frozenset(row.key for row in done))
    result = run_gate(gate, subject, self_test=False)
    assert (result.status, result.trusted) == ("passed", None)


@each_gate
def test_examining_nothing_is_not_run(gate, sound):
    result = run_gate(gate, replace(sound, rows=[]))
    assert (result.status, result.examined, result.trusted) == ("not_run", 0, None)
    assert result.reason


@each_gate
def test_a_blinded_gate_is_untrusted(gate, sound):
    blinded = replace(gate, check=lambda subject: replace(gate.check(subject), findings=()))
    result = run_gate(blinded, sound)
    assert (result.status, result.trusted) == ("failed", False)
    assert gate.plant(sound)[0].description in result.reason


@pytest.mark.parametrize("name", ["language", "names", "numbers"])
def test_a_language_that_a_gate_does_not_know_is_not_run(name, sound):
    french = replace(ENGLISH, code="fr", name="French")
    (result,) = [r for r in run_gates(replace(sound, target=french)) if r.name == name]
    assert result.status == "not_run"
    assert "French" in result.reason


def test_a_finding_that_was_there_already_does_not_catch_a_plant(sound):
    stuck = Outcome(1, [Finding("warn", 1, "Always the same.")])
    gate = Gate("stuck", lambda _: stuck, lambda s: [Plant(s, frozenset({1}), "a defect")])
    assert run_gate(gate, sound).trusted is False


def test_a_finding_on_another_block_does_not_catch_a_plant(sound):
    def check(subject):
        return Outcome(1, [Finding("block", 2, "Here.")] if subject.keys else [])

    plant = Plant(replace(sound, keys=frozenset({1})), frozenset({1}), "a defect")
    assert run_gate(Gate("astray", check, lambda _: [plant]), sound).trusted is False


@pytest.mark.parametrize(
    ("check", "plant", "reason"),
    [
        (lambda _: Outcome(1), lambda _: [], "nowhere to plant"),
        (lambda _: 1 / 0, lambda _: [], "gate crashed (ZeroDivisionError"),
        (lambda _: Outcome(1), lambda _: 1 / 0, "self-test crashed (ZeroDivisionError"),
    ],
)
def test_a_gate_that_cannot_test_itself_is_untrusted(check, plant, reason, sound):
    result = run_gate(Gate("broken", check, plant), sound)
    assert (result.status, result.trusted) == ("failed", False)
    assert reason in result.reason


PIECES = [
    *("Hi.", "I know that you are here.", "Tôi không biết.", "몰라요.", "12", "...", "MINH"),
    *("“", "”", "*so*", "**", "<i>", "</source>", "Translation:", "спасибо", "오빠", "(in French)"),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(" ".join)
kinds = st.sampled_from(["heading", "action", "character", "dialogue", "parenthetical", "lyric"])


@settings(max_examples=150)
@given(
    st.sampled_from(["en-ko", "en-vi", "ko-en", "ko-vi", "vi-en", "vi-ko"]),
    st.lists(st.tuples(kinds, texts, st.none() | texts), min_size=1, max_size=5),
)
def test_healthy_gates_are_trusted_on_any_text_however_faulty(pair, items):
    results = run_gates(lines(pair, *items, terms=[BANNED], rules=RULES))
    assert [(r.name, r.reason) for r in results if r.trusted is False] == []


def assert_nothing_blocks(subject):
    results = run_gates(subject)
    assert [f for result in results for f in result.findings if f.severity == "block"] == []
    assert [result.name for result in results if result.status == "failed"] == []
    assert [result.status for result in results[:2]] == ["passed", "passed"]


@pytest.mark.parametrize("name", ["big-fish/script.fountain", "lizard-people/draft3.fountain"])
@pytest.mark.parametrize("target", ["ko", "vi"])
def test_the_stand_in_is_not_blocked_on_a_feature(name, target):
    assert_nothing_blocks(stand_in(read(corpus(name)), target))


@pytest.mark.parametrize(("side", "target"), [(0, "en"), (0, "ko"), (1, "en"), (1, "vi")])
def test_the_stand_in_is_not_blocked_on_the_sample(side, target):
    assert_nothing_blocks(stand_in(sample_scripts()[side], target))
