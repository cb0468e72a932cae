"""How well each translation agrees with itself, and what it leaves out.

Each side is held to its own most usual choice. No lock is read, because only one side had any.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, permutations
from statistics import median
from typing import Any, NamedTuple

from agents.evaluation.versus.lines import SIDES, Line, Rendering, paired
from agents.evaluation.versus.names import misspelled
from translation.languages import pronouns
from translation.languages.register import judge_address
from translation.languages.table import Language
from translation.languages.terms import fold
from translation.phrases import phrase
from translation.screenplay.rows import Row

_EXAMPLES = 20
_SENTENCE = re.compile(r"[^.!?]+")
_WORD = re.compile(r"\w+")
_REFRAIN_WORDS = 3
_PRONOUNS = pronouns.SELF | pronouns.OTHER | pronouns.KIN | {"mẹ", "má", "bố", "ba", "cha", "tía"}
_LIKELIEST_PRONOUNS = 5
_LONG_ENOUGH_TO_CUT = 40
"""In bytes of UTF-8, which say about as much in each language."""
_CUT_SHORT = 0.45


class Slip(NamedTuple):
    key: int
    source: str
    found: str
    usual: str = ""


class Said(NamedTuple):
    """A line, and one side's rendering of it."""

    line: Line
    own: Rendering


Measure = dict[str, Any]


def measure(
    sides: Sequence[Sequence[Row]], source: Language, target: Language
) -> dict[str, Measure]:
    lines = paired(*sides)
    listeners = _listeners(lines)
    measured = {}
    for index, side in enumerate(SIDES):
        said = [Said(line, line.sides[index]) for line in lines if line.sides]
        written = [each for each in said if each.own.text]
        measured[side] = {
            "names": _names(written, sides[index], source, target),
            "address": _address(written, listeners, target),
            "refrains": _refrains(written, source, target),
            "omissions": _omissions(said),
        }
    return measured


def outcome(examined: int, slips: Sequence[Slip], why_not: str) -> Measure:
    return {
        "status": "not_run" if not examined else "failed" if slips else "passed",
        "examined": examined,
        "slips": len(slips),
        "reason": None if examined else why_not,
        "examples": [slip._asdict() for slip in slips[:_EXAMPLES]],
    }


def _names(
    said: Sequence[Said], rows: Sequence[Row], source: Language, target: Language
) -> Measure:
    """In cues, and wherever the text names someone who has one."""
    spellings = defaultdict(list)
    for line, own in said:
        if own.cue:
            spellings[fold(line.source.cue, source)].append(
                Slip(line.key, line.source.cue, own.cue)
            )
    examined, faults = misspelled(rows, source, target)
    slips = [Slip(f.row.key, f.row.source.text, f.quote, f.term.target) for f in faults]
    for uses in _recurring(spellings.values()):
        usual = Counter(use.found for use in uses).most_common(1)[0][0]
        examined += len(uses)
        slips += [
            use._replace(usual=usual)
            for use in uses
            if fold(use.found, target) != fold(usual, target)
        ]
    return outcome(examined, slips, phrase("No name occurs twice."))


def _listeners(lines: Sequence[Line]) -> dict[int, str]:
    """Who hears each speech of a scene with just two speakers. Elsewhere it would be a guess."""
    heard: dict[int, str] = {}
    for _, scene in groupby(lines, lambda line: line.scene):
        speeches = [line for line in scene if line.is_speech]
        if len(speakers := {line.source.cue for line in speeches}) == 2:
            heard |= {line.key: min(speakers - {line.source.cue}) for line in speeches}
    return heard


def _address(said: Sequence[Said], listeners: dict[int, str], target: Language) -> Measure:
    if target.code not in ("ko", "vi"):
        return outcome(0, [], phrase("Forms of address are read only in Korean and Vietnamese."))
    between = defaultdict(list)
    for each in said:
        if each.line.key in listeners:
            between[each.line.source.cue, listeners[each.line.key]].append(each)
    examined, slips = 0, []
    for speeches in _recurring(between.values()):
        held = {
            form: [
                (each, verdict.kept)
                for each in speeches
                if (verdict := judge_address(each.own.dialogue, form, target))
            ]
            for form in _forms(speeches, target)
        }
        usual = max(held, key=lambda f: sum(1 if kept else -1 for _, kept in held[f]), default="")
        if len(judged := held.get(usual, [])) > 1:
            examined += len(judged)
            slips += [_slip(each, usual) for each, kept in judged if not kept]
    why_not = phrase("No two people who talk alone show a form of address twice.")
    return outcome(examined, slips, why_not)


def _forms(speeches: Sequence[Said], target: Language) -> list[str]:
    """The forms of address that these speeches might be keeping to."""
    if target.code == "ko":
        return ["polite", "plain"]
    words = (word for each in speeches for word in _WORD.findall(fold(each.own.dialogue, target)))
    counts = Counter(word for word in words if word in _PRONOUNS)
    likely = [word for word, _ in counts.most_common(_LIKELIEST_PRONOUNS)]
    pairs = permutations(likely, 2)
    # Tôi cannot mean the listener, nor mày the speaker.
    sound = [
        pair for pair in pairs if pair[0] not in pronouns.OTHER and pair[1] not in pronouns.SELF
    ]
    return ["/".join(pair) for pair in sound or [(word, word) for word in likely]]


def _refrains(said: Sequence[Said], source: Language, target: Language) -> Measure:
    """A refrain is a sentence that the source has, word for word, in more than one speech."""
    returning = defaultdict(list)
    for each in said:
        for letters, sentence in _sentences(each.line.source.dialogue, source).items():
            if len(sentence.split()) >= _REFRAIN_WORDS:
                returning[letters].append(each)
    examined, slips = 0, []
    for times in _recurring(returning.values()):
        wordings = [_sentences(each.own.dialogue, target) for each in times]
        whole = ["".join(each) for each in wordings]
        known = {letters: sentence for each in wordings for letters, sentence in each.items()}
        usual = max(known, key=lambda w: (sum(w in text for text in whole), len(w)), default="")
        examined += len(times)
        slips += [
            _slip(each, known[usual])
            for each, text in zip(times, whole, strict=True)
            if usual not in text
        ]
    return outcome(examined, slips, phrase("No sentence of the dialogue returns word for word."))


def _sentences(text: str, language: Language) -> dict[str, str]:
    """By their letters alone, since punctuation and spacing are not wording."""
    found = (sentence.strip() for sentence in _SENTENCE.findall(text))
    by_letters = {"".join(filter(str.isalnum, fold(each, language))): each for each in found}
    return {letters: sentence for letters, sentence in by_letters.items() if letters}


def _omissions(said: Sequence[Said]) -> Measure:
    """Lines with a block missing, or less than half as long as is usual for this side."""
    lengths = {
        line.key: len(own.text.encode()) / size
        for line, own in said
        if own.text and (size := len(line.source.text.encode())) >= _LONG_ENOUGH_TO_CUT
    }
    shortest = _CUT_SHORT * median(lengths.values()) if lengths else 0
    slips = [
        _slip(each)
        for each in said
        if each.own.gaps or lengths.get(each.line.key, shortest) < shortest
    ]
    return outcome(len(said), slips, phrase("There is no line to examine."))


def _recurring(groups: Iterable[list[Any]]) -> list[list[Any]]:
    """What occurs once cannot disagree with itself, so it is not counted as examined."""
    return [group for group in groups if len(group) > 1]


def _slip(said: Said, usual: str = "") -> Slip:
    return Slip(said.line.key, said.line.source.text, said.own.text, usual)
