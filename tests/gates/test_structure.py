from dataclasses import replace

import pytest

from tests.gates.subjects import lines, sample, severities
from translation.gates.base import Extra
from translation.gates.runner import run_gate
from translation.gates.structure import GATE, speakers
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind

LONG = "Rain hammers the tin roof while the ferry strains against its rope."
LONG_IN_KOREAN = "빗줄기가 양철 지붕을 두드리고, 나룻배는 밧줄에 매인 채 버틴다."


def found(subject):
    return [(finding.severity, finding.key) for finding in GATE.check(subject).findings]


def talk(*cues, **fields):
    """A conversation in which each cue is `SOURCE=target`. The nth cue's key is 2n - 1."""
    items = [
        item
        for cue in cues
        for item in (("character", *cue.split("=")), ("dialogue", "Yes.", "응."))
    ]
    return lines("en-ko", *items, **fields)


def test_a_missing_scene_is_one_finding_on_its_heading():
    subject = lines(
        "en-ko",
        ("heading", "INT. HALL - DAY", None),
        ("action", LONG, None),
        ("character", "LAN", None),
        ("dialogue", "Go.", None),
        ("heading", "INT. ROOM - DAY", "실내. 방 - 낮"),
    )
    assert found(subject) == [("block", 1)]


@pytest.mark.parametrize(("cue", "key"), [(None, 1), ("란", 2)])
def test_a_missing_speech_is_one_finding(cue, key):
    said = [
        ("dialogue", "Wait.", None),
        ("parenthetical", "(beat)", None),
        ("dialogue", "Go.", None),
    ]
    assert found(lines("en-ko", ("character", "LAN", cue), *said)) == [("block", key)]


def test_a_dropped_parenthetical_warns_but_a_gap_blocks_with_its_reason():
    items = (
        ("character", "LAN", "란"),
        ("parenthetical", "(beat)", None),
        ("dialogue", "Go.", "가."),
    )
    subject = lines("en-ko", *items)
    assert found(subject) == [("warn", 2)]
    cue, gap, line = subject.rows
    refused = replace(subject, rows=[cue, replace(gap, note="The model refused."), line])
    (finding,) = GATE.check(refused).findings
    assert finding.severity == "block"
    assert "The model refused." in finding.message


@pytest.mark.parametrize(
    ("neighbour", "severity"),
    [("그녀가 앉는다.", "block"), (f"그녀가 앉고, {LONG_IN_KOREAN}", "warn")],
)
def test_a_missing_paragraph_blocks_unless_a_neighbour_has_room_for_it(neighbour, severity):
    subject = lines("en-ko", ("action", "She sits down.", neighbour), ("action", LONG, None))
    assert found(subject) == [(severity, 2)]


@pytest.mark.parametrize("kind", ["note", "title_page", "section", "synopsis"])
def test_what_is_not_played_may_be_left_out(kind):
    assert found(lines("en-ko", (kind, LONG, None), ("action", LONG, LONG_IN_KOREAN))) == []


def test_an_added_scene_or_speech_blocks_once_and_added_action_warns():
    speech = Block(Kind.CHARACTER, "란"), Block(Kind.DIALOGUE, "가.")
    action = Block(Kind.ACTION, "비가 온다.")
    extra = Extra(2, (action, *speech, Block(Kind.HEADING, "실내. 방"), action, *speech))
    assert found(talk("LAN=란", extras=[extra])) == [("warn", 2), ("block", 2), ("block", 2)]


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ("LAN=란 TOM=톰 LAN=톰 TOM=톰 LAN=란", [("block", 5)]),
        ("LAN=톰 TOM=톰 LAN=란 TOM=톰", [("block", 1)]),
        ("LAN=란 LAN=란 LAN=경찰 LAN=란", [("block", 5)]),
        ("LAN=란이 LAN=란 LAN=란 LAN=란", [("warn", 1)]),
        ("MOM=엄마 MOTHER=엄마 MOM=엄마", [("warn", 3)]),
        ("LAN=란 TOM=톰 LAN=란", []),
    ],
)
def test_a_speech_stays_with_its_speaker(cues, expected):
    assert found(talk(*cues.split())) == expected


def test_locks_show_two_speakers_swapped_throughout():
    terms = [Term(TermKind.NAME, "Lan", "란"), Term(TermKind.NAME, "Tom", "톰")]
    assert found(talk("LAN=톰", "TOM=란")) == []
    assert found(talk("LAN=톰", "TOM=란", terms=terms)) == [("block", 1), ("block", 3)]


def test_two_cues_may_be_locked_to_one_name():
    terms = [Term(TermKind.NAME, "MOM", "엄마"), Term(TermKind.NAME, "MOTHER", "엄마")]
    assert severities(GATE.check(talk("MOM=엄마", "MOTHER=엄마", "MOM=엄마", terms=terms))) == []


def test_the_self_test_notices_speakers_going_unchecked(monkeypatch):
    monkeypatch.setattr(speakers.Cast, "check", lambda *_: [])
    assert "given to another" in run_gate(GATE, sample()).reason
