"""Short ways to write rows and locks, for the tests of the names and locks gates."""

from translation.gates.base import Subject
from translation.languages import get_language
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row, with_words


def lock(kind, source, target="", **fields):
    return Term(TermKind(kind), source, target, **fields)


def action(source, target):
    return [("action", source, target)]


def heading(source="INT. HALL - DAY", target=None):
    return [("heading", source, target)]


def said(speaker, source, target):
    """A speech whose cue is left untranslated, so that only its words are examined."""
    return [("character", speaker, None), ("dialogue", source, target)]


def script(pair, items, *terms, **fields):
    """Rows are `(kind, source, target)`, with keys from 1. A target of None is missing."""
    rows = []
    for key, (kind, source, target) in enumerate(items, 1):
        block = with_words(Block(Kind(kind), key=key), source)
        rows.append(Row(block, 1, None if target is None else with_words(block, target)))
    return Subject(*map(get_language, pair.split("-")), rows, terms=terms, **fields)


def found(gate, subject):
    return [(finding.severity, finding.quote) for finding in gate.check(subject).findings]
