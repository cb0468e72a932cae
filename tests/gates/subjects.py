"""Subjects for the gates: from a few lines of Fountain, the sample, or the stand-in."""

import tomllib
from dataclasses import replace

from tests.needs import ROOT
from tests.standin.replies import pseudo
from translation.formats.readers import read_screenplay
from translation.gates.base import Subject
from translation.gates.outside import subject_of
from translation.languages import get_language
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind, Screenplay
from translation.screenplay.rows import Row, with_words
from translation.screenplay.spelling import Spelling, is_studio_owned, needed_terms

SAMPLE = ROOT / "studio/sample"


def read(path, **options):
    return read_screenplay(path.read_bytes(), path.name, **options)


def script_of(blocks, language):
    script = Screenplay.of(list(blocks), language)
    script.assign_keys()
    return script


def sample_scripts():
    return read(SAMPLE / "vi.fountain"), read(SAMPLE / "ko.fountain")


def sample():
    """The sample's Korean translation, with its locks approved."""
    locks = tomllib.loads((SAMPLE / "review.toml").read_text("utf-8"))["locks"]
    terms = [Term(TermKind(kind), source, target) for kind, source, target, *_ in locks]
    return replace(subject_of(*sample_scripts()), terms=terms)


def lines(pair, *items, **fields):
    """A subject from `(kind, source, target)` items. A target of None is missing."""
    rows = []
    for key, (kind, source, target) in enumerate(items, 1):
        block = with_words(Block(Kind(kind), key=key), source)
        rows.append(Row(block, 1, None if target is None else with_words(block, target)))
    return Subject(*map(get_language, pair.split("-")), rows, **fields)


def speech(pair, source, target, **fields):
    return lines(pair, ("character", "MINH", "MINH"), ("dialogue", source, target), **fields)


def stand_in(script, code):
    """What the relay makes of a script when the stand-in translates it and no lock is approved."""
    source, target = get_language(script.language), get_language(code)
    blocks = script.everything()
    terms = [
        replace(term, target=pseudo(term.source, target.name), pending=True)
        for term in needed_terms(blocks, source)
    ]
    locks = {term.source: term.target for term in terms if term.kind is TermKind.NAME}
    spelling = Spelling(source, target, terms)
    rows = [
        spelling.respell(Row(block, 1))
        if is_studio_owned(block, source)
        else Row(block, 1, with_words(block, pseudo(block.marked, target.name, locks)))
        for block in blocks
    ]
    return Subject(source, target, rows, terms=terms)


def severities(outcome):
    return [finding.severity for finding in outcome.findings]
