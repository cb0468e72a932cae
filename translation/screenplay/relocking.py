"""Carrying changed locks through a finished translation, by replacement wherever that is sure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from translation.languages.agreement import Edit, Setting, repairs
from translation.languages.table import Language
from translation.languages.terms import fold, is_also_a_word
from translation.phrases import phrase
from translation.screenplay import emphasis
from translation.screenplay.addresses import Addresses
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.inspection import Inspector
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.mentions import occurrences
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.scenes import scene_by_block, scenes_of
from translation.screenplay.sightings import units
from translation.screenplay.spelling import is_studio_owned

_UNDECIDED = phrase(
    "“{source}” is now “{target}”, and the words next to it may have to change with it."
)
_ATTACHED = re.compile(r"\w*")
_OUTER_PUNCTUATION = re.compile(r"^\W+|(?<!\W)\W+$")


class Unfixed(NamedTuple):
    lock_id: int
    quote: str
    start: int
    """Where the quote stands in `Relocked.after`'s text."""
    reason: str


class Relocked(NamedTuple):
    key: int
    before: Block
    after: Block
    unfixed: tuple[Unfixed, ...]


def relock(
    rows: Sequence[Row],
    terms: Sequence[Term],
    source: Language,
    target: Language,
    *,
    unchanged: Sequence[Term] = (),
) -> list[Relocked]:
    """The rows that `terms` change, or leave something in for a person to fix.

    The `unchanged` locks are not applied. They keep their own spellings from being taken for
    rivals: 민수 where it is now someone else's name, or a part of 김민수.
    """
    others = [replace(term, rivals=()) for term in unchanged]
    ignored = {id(term) for term in others}
    inspector = Inspector(rows, [*terms, *others], source, target, changed=frozenset(terms))
    faults = [fault for unit in units(rows) for fault in inspector.inspect(unit).faults]
    addresses = Addresses([*terms, *others], source, target)
    faults += filter(None, (judged.fault for judged in addresses.judge(rows, {})))

    by_key: dict[int, list[Fault]] = {}
    scenes = scene_by_block(scenes_of(rows))
    for fault in faults:
        if fault.problem is Problem.DOUBTFUL and is_also_a_word(fault.quote, target):
            # In a scene without that person, it is the everyday word.
            around = scenes[fault.row.key].source if fault.row.key in scenes else [fault.row.source]
            if not occurrences([fault.term], around, source)[fault.term]:
                continue
        if id(fault.term) not in ignored and not is_studio_owned(fault.row.source, source):
            by_key.setdefault(fault.row.key, []).append(fault)
    relocked = (
        _mend(row.key, row.target, by_key[row.key], target)
        for row in rows
        if row.target and row.key in by_key
    )
    return [line for line in relocked if line.unfixed or line.after != line.before]


def _mend(key: int, block: Block, faults: Sequence[Fault], language: Language) -> Relocked:
    edits: list[Edit] = []
    left: list[tuple[int, int, int, str]] = []
    for fault in faults:
        term, start, end = fault.term, fault.start, fault.end or len(block.text)
        if fault.problem is not Problem.RIVAL:
            left.append((start, end, term.id, fault.message))
        elif replacement := _replacement(block, fault, language):
            edits += replacement
        else:
            attached = _ATTACHED.match(block.text, end)
            reason = _UNDECIDED.format(source=term.source, target=term.target)
            left.append((start, attached.end() if attached else end, term.id, reason))

    edits.sort()
    after = edited(block, edits)
    unfixed = []
    for start, end, lock_id, reason in sorted(left):
        start, end = _moved(start, edits), _moved(end, edits, closing=True)
        unfixed.append(Unfixed(lock_id, after.text[start:end], start, reason))
    return Relocked(key, block, after, tuple(unfixed))


def _replacement(block: Block, fault: Fault, language: Language) -> list[Edit] | None:
    term, spelling = fault.term, fault.term.target
    if term.kind is TermKind.REFRAIN:
        # A refrain is found by its words, and the line keeps its own punctuation around them.
        spelling = _OUTER_PUNCTUATION.sub("", spelling)
    noun = Edit(fault.start, fault.end, _cased(spelling, fault, block.text, language))
    setting = Setting(term.kind is TermKind.NAME, block.kind is Kind.DIALOGUE, fault.called)
    around = repairs(block.text, noun, language, setting)
    return None if around is None else [noun, *around]


def _cased(spelling: str, fault: Fault, text: str, language: Language) -> str:
    """The new spelling with the capitals that the line gave the old one."""
    written, term = fault.quote, fault.term
    rival = next((r for r in term.rivals if fold(r, language) == fold(written, language)), written)
    is_label = term.kind in (TermKind.NAME, TermKind.PLACE)
    if written.isupper() and len(written) > 1:
        is_acronym = rival.isupper() and not is_label and not text.isupper()
        return spelling if is_acronym else spelling.upper()
    if written.lower() == written.upper():
        return spelling
    if spelling.isupper() and is_label:
        # These locks are often written as their cues and headings are.
        spelling = spelling.lower() if written.islower() else _title_case(spelling)
    if written[0].isupper() and not rival[0].isupper():
        return spelling[0].upper() + spelling[1:]
    if written[0].islower() and rival[0].isupper():
        return spelling.lower() if written.islower() else spelling[0].lower() + spelling[1:]
    return spelling


def _title_case(capitals: str) -> str:
    return " ".join(word.capitalize() for word in capitals.split())


def edited(block: Block, edits: Sequence[Edit]) -> Block:
    text = "".join(_pieces(block.text, edits))
    spans = (
        span._replace(start=_moved(span.start, edits), end=_moved(span.end, edits, closing=True))
        for span in block.spans
    )
    return replace(block, text=text, spans=emphasis.tidy(text, spans))


def _pieces(text: str, edits: Sequence[Edit]) -> Iterator[str]:
    reached = 0
    for edit in edits:
        yield text[reached : edit.start] + edit.text
        reached = edit.end
    yield text[reached:]


def _moved(offset: int, edits: Sequence[Edit], *, closing: bool = False) -> int:
    """An offset after the edits. One inside an edit moves outward, to take in the whole of it."""
    shift = 0
    for edit in edits:
        if offset <= edit.start:
            break
        if offset < edit.end:
            return edit.start + shift + (len(edit.text) if closing else 0)
        shift += len(edit.text) - (edit.end - edit.start)
    return offset + shift
