"""Both gates catch their own plants in any text, and block nothing in the sample."""

from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gates.lock_kit import action, lock, said, script
from tests.gates.subjects import sample
from translation.gates import locks, names
from translation.gates.base import Outcome
from translation.gates.runner import run_gate
from translation.screenplay.locked import TermKind
from translation.screenplay.model import Kind
from translation.screenplay.relocking import relock

GATES = pytest.mark.parametrize("gate", [names.GATE, locks.GATE], ids=lambda gate: gate.name)

WORDS = (
    "Minh",
    "민수",
    "민수가",
    "하나",
    "안",
    "An",
    "Will",
    "the key",
    "가요.",
    "Tao",
    '"',
    "♪",
    "-",
)
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
spellings = st.sampled_from(WORDS)
rows = st.tuples(st.sampled_from(Kind), phrases, st.none() | phrases).map(lambda row: [row])
speeches = st.builds(said, spellings, phrases, phrases)
terms = st.builds(
    lock,
    st.sampled_from(TermKind),
    spellings,
    spellings | st.sampled_from(["", "plain", "em/anh"]),
    rivals=st.tuples(spellings),
    pending=st.booleans(),
    exceptions=st.sampled_from([(), (1,)]),
)
subjects = st.builds(
    lambda pair, parts, terms, keys: script(pair, chain(*parts), *terms, keys=keys),
    st.sampled_from(["en-ko", "ko-en", "ko-vi", "vi-ko", "en-vi", "vi-en"]),
    st.lists(rows | speeches, max_size=5),
    st.lists(terms, max_size=5),
    st.none() | st.frozensets(st.integers(1, 6)),
)
quickly = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@GATES
@quickly
@given(subjects)
def test_a_gate_that_examined_anything_catches_its_plants(gate, subject):
    result = run_gate(gate, subject)
    assert result.trusted or result.status == "not_run", result.reason
    shown = {row.key: row.target.shown for row in subject.rows if row.target}
    assert all(finding.quote in shown[finding.key] for finding in result.findings)


@quickly
@given(subjects)
def test_what_relocking_leaves_is_quoted_exactly(subject):
    for line in relock(subject.rows, subject.terms, subject.source, subject.target):
        assert line.unfixed or line.after != line.before
        assert all(u.quote and line.after.text.startswith(u.quote, u.start) for u in line.unfixed)


@GATES
def test_the_sample_passes_with_its_locks_approved(gate):
    result = run_gate(gate, sample())
    assert (result.status, result.trusted, result.findings) == ("passed", True, ())


@GATES
def test_a_blind_gate_is_untrusted(gate):
    blind = replace(gate, check=lambda subject: Outcome(examined=1))
    assert run_gate(blind, sample()).trusted is False


@GATES
def test_a_key_with_no_translation_is_not_examined_through_its_speech(gate):
    items = [*said("ANA", "Minh.", "민수."), ("parenthetical", "(low)", None)]
    subject = script("en-ko", items, lock("name", "MINH", "민수"), keys=frozenset({3}))
    assert run_gate(gate, subject).status == "not_run"


def test_an_open_quotation_does_not_hide_the_planted_address():
    items = said("ANA", "He said, “Go", "그가 말했어. “가")
    assert run_gate(locks.GATE, script("en-ko", items, lock("address", "ANA", "plain"))).trusted


def test_every_kind_of_lock_in_use_gets_a_plant():
    kinds = [lock(kind, "ANA", "plain") for kind in ("forbidden", "keep", "refrain", "address")]
    subject = script("en-ko", said("ANA", "Hi.", "안녕."), *kinds)
    plants = locks.GATE.plant(subject)
    assert len({plant.description for plant in plants}) == 5
    assert {plant.subject.keys for plant in plants} == {frozenset({2})}


@GATES
def test_a_language_with_no_facts_is_not_run(gate):
    subject = script("en-ko", action("Minh.", "민호."), lock("name", "MINH", "민수"))
    thai = replace(subject.target, code="th", name="Thai")
    result = run_gate(gate, replace(subject, target=thai))
    assert (result.status, "Thai" in result.reason) == ("not_run", True)
