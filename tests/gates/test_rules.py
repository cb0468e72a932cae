import re
from dataclasses import replace

import pypdfium2
import pytest

from tests.gates.subjects import lines, sample, sample_scripts, severities, speech
from translation.errors import BadInput
from translation.formats.options import Options
from translation.formats.writers import write_screenplay
from translation.gates.rules import GATE, describe, dump, parse_rules, read_rules, vocabulary
from translation.gates.rules.types import TYPES
from translation.gates.runner import run_gate

EXAMPLES = [
    ({"type": "forbidden", "text": "오빠"}, "Never use “오빠”."),
    (
        {"type": "forbidden", "text": "아빠", "speaker": "LAN", "severity": "warn"},
        "Never use “아빠” in LAN's speeches (a preference).",
    ),
    ({"type": "required", "text": "끝"}, "Use “끝” at least once in the whole script."),
    ({"type": "required", "text": "배", "when": "đò"}, "Use “배” wherever the source has “đò”."),
    (
        {"type": "max_count", "text": "아빠", "times": 1, "kind": "dialogue"},
        "Over the whole script, use “아빠” at most once in dialogue blocks.",
    ),
    (
        {"type": "speech_level", "speaker": "LAN", "level": "polite"},
        "LAN always speaks at the polite speech level.",
    ),
    (
        {"type": "max_length", "kind": "dialogue", "characters": 20},
        "Keep each dialogue block to at most 20 characters.",
    ),
    ({"type": "page_count", "at_most": 1}, "The whole script runs to at most 1 page."),
    (
        {"type": "page_count", "at_least": 90, "at_most": 120, "paper": "a4"},
        "The whole script runs to at least 90 and at most 120 pages on A4 paper.",
    ),
]


def held_to(subject, **rule):
    return replace(subject, rules=parse_rules([rule]))


@pytest.mark.parametrize(("data", "sentence"), EXAMPLES)
def test_a_rule_is_stored_described_and_self_tested(data, sentence):
    (rule,) = parse_rules([data])
    assert (dump(rule), describe(rule)) == (data, sentence)
    subject = replace(sample(), rules=[rule])
    assert run_gate(GATE, subject).trusted is True
    blinded = replace(GATE, check=lambda s: replace(GATE.check(s), findings=()))
    assert run_gate(blinded, subject).trusted is False


def test_the_examples_and_the_vocabulary_cover_every_type_and_field():
    assert {data["type"] for data, _ in EXAMPLES} == set(TYPES)
    fields = {field for data, _ in EXAMPLES for field in data} - {"type"}
    assert set(re.findall(r"^- (\w+)", vocabulary(), re.MULTILINE)) >= fields | set(TYPES)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{"type": "forbidden", "text": "x"}', "must be a list"),
        ('["forbidden"]', "Rule 1: it must be an object"),
        ('[{"type": "rhyme"}]', "unknown type “rhyme”"),
        ('[{"type": ["forbidden"]}]', "unknown type"),
        (
            '[{"type": "forbidden", "text": "x"}, {"type": "forbidden", "txt": "x"}]',
            "2: unknown field “txt”",
        ),
        ('[{"type": "forbidden"}]', "needs “text”"),
        ('[{"type": "forbidden", "text": " "}]', "“text” must be text"),
        ('[{"type": "forbidden", "text": "a", "text": "b"}]', "“text” twice"),
        ('[{"type": "forbidden", "text": "x", "kind": "action", "speaker": "A"}]', "no “speaker”"),
        (
            '[{"type": "speech_level", "speaker": "A", "level": "rude"}]',
            'polite, plain, not "rude"',
        ),
        ('[{"type": "max_length", "kind": "song", "characters": 5}]', "“kind” must be one of"),
        ('[{"type": "max_length", "kind": "action", "characters": true}]', "a whole number"),
        ('[{"type": "max_length", "kind": "action", "characters": 0}]', "a whole number"),
        ('[{"type": "max_length", "kind": "action", "characters": 4.5}]', "a whole number"),
        ('[{"type": "page_count"}]', "needs “at_most” or “at_least”"),
        ('[{"type": "page_count", "at_most": 5, "at_least": 9}]', "more than “at_most”"),
        ('[\n{"type": "forbidden",}]', "line 2"),
        pytest.param("[" * 100_000, "cannot be read", id="nested"),
    ],
)
def test_bad_rules_are_refused_by_name(text, named):
    with pytest.raises(BadInput, match=re.escape(named)):
        read_rules(text)


@pytest.mark.parametrize(
    ("pair", "text", "target", "expected"),
    [
        ("en-ko", "오빠", "오빠가 왔어.", [("block", "오빠")]),
        ("en-ko", "\u110b\u1169\u1108\u1161", "오빠!", [("block", "오빠")]),
        ("en-ko", "사랑", "사랑방에 있어.", [("warn", "사랑방에")]),
        ("ko-en", "ass", "A class act.", []),
        ("ko-en", "damn it", "DAMN  IT!", [("block", "DAMN  IT")]),
        ("en-vi", "hòa", "Hoà nhé.", [("block", "Hoà")]),
        ("en-ko", "!!", "가!!", [("block", "!!")]),
    ],
)
def test_forbidden_text_is_matched_as_words(pair, text, target, expected):
    findings = GATE.check(
        held_to(speech(pair, "Go.", target), type="forbidden", text=text)
    ).findings
    assert [(finding.severity, finding.quote) for finding in findings] == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [("어디 가세요?", []), ("어디 가?", ["warn"]), ("어디 가? 나도 같이 갈게.", ["block"])],
)
def test_the_wrong_speech_level_blocks_only_when_it_is_kept_up(target, expected):
    subject = speech("en-ko", "Where to?", target)
    outcome = GATE.check(held_to(subject, type="speech_level", speaker="Minh", level="polite"))
    assert (outcome.examined, severities(outcome)) == (1, expected)


@pytest.mark.parametrize(
    ("level", "speeches", "expected"),
    [
        ("polite", ["어디 가?", "나도 갈게."], ["block", "block"]),
        ("polite", ["어디 갔지?", "여기 있어요.", "큰일 났네."], ["warn", "warn"]),
        ("plain", ["어디 가세요?"], ["block"]),
    ],
)
def test_short_speeches_block_once_they_cannot_be_asides(level, speeches, expected):
    items = [
        item for text in speeches for item in (("character", "MINH", "민"), ("dialogue", "…", text))
    ]
    subject = held_to(lines("en-ko", *items), type="speech_level", speaker="MINH", level=level)
    assert severities(GATE.check(subject)) == expected


def test_a_speech_level_is_not_run_where_the_language_has_none():
    subject = held_to(
        speech("ko-en", "가.", "Go."), type="speech_level", speaker="MINH", level="plain"
    )
    result = run_gate(GATE, subject)
    assert (result.status, result.not_examined) == ("not_run", 1)
    assert "English" in result.reason


def test_a_rule_about_nobody_says_so():
    result = run_gate(GATE, held_to(sample(), type="forbidden", text="아빠", speaker="LANN"))
    assert result.status == "not_run"
    assert "no speaker called LANN" in result.findings[0].message


def test_a_speaker_narrows_a_rule():
    def blocks(speaker):
        return severities(
            GATE.check(held_to(sample(), type="forbidden", text="아빠", speaker=speaker))
        )

    assert (blocks("Lan"), blocks("TÍ")) == (["block"] * 3, [])


@pytest.mark.parametrize(("characters", "expected"), [(5, []), (4, ["block"])])
def test_length_counts_plain_characters(characters, expected):
    subject = speech("en-ko", "Go home.", "*집에* 가.")
    rule = {"type": "max_length", "kind": "dialogue", "characters": characters}
    assert severities(GATE.check(held_to(subject, **rule))) == expected


@pytest.mark.parametrize(("target", "expected"), [("나룻배를 타.", []), ("그거 타.", ["block"])])
def test_text_may_be_required_wherever_the_source_has_a_word(target, expected):
    subject = speech("en-ko", "Take the ferry.", target)
    outcome = GATE.check(held_to(subject, type="required", text="나룻배", when="ferry"))
    assert (outcome.examined, severities(outcome)) == (1, expected)


@pytest.mark.parametrize(
    ("kept", "broken"),
    [
        ({"type": "required", "text": "나룻배"}, {"type": "required", "text": "비행기"}),
        (
            {"type": "max_count", "text": "아빠", "times": 3},
            {"type": "max_count", "text": "아빠", "times": 2},
        ),
        ({"type": "page_count", "at_least": 2}, {"type": "page_count", "at_least": 90}),
    ],
)
def test_a_rule_about_the_whole_script_waits_for_all_of_it(kept, broken):
    assert run_gate(GATE, held_to(sample(), **kept)).status == "passed"
    subject = held_to(sample(), **broken)
    assert severities(GATE.check(subject)) == ["block"]
    assert run_gate(GATE, replace(subject, keys=frozenset({1, 2}))).status == "not_run"


@pytest.mark.parametrize("layout", ["korean", "hollywood"])
def test_pages_are_counted_as_the_pdf_has_them(layout):
    with pypdfium2.PdfDocument(
        write_screenplay(sample_scripts()[1], ".pdf", Options(layout))
    ) as pdf:
        pages = len(pdf) - 1

    def status(**limits):
        return run_gate(GATE, held_to(sample(), type="page_count", layout=layout, **limits)).status

    assert (status(at_most=pages, at_least=pages), status(at_most=pages - 1)) == (
        "passed",
        "failed",
    )
