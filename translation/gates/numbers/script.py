"""Comparing the numbers of a script, a whole speech at a time."""

from translation.gates.base import Finding, Outcome, Subject
from translation.gates.numbers.mentions import Mention
from translation.gates.numbers.reading import read_numbers
from translation.gates.numbers.verdicts import Judge
from translation.gates.passages import examined_passages
from translation.languages.numerals import NUMERALS, Numerals
from translation.phrases import phrase
from translation.precedence import give_way
from translation.screenplay.locked import TermKind
from translation.screenplay.model import SPOKEN, Block, Kind


def check(subject: Subject) -> Outcome:
    for language in (subject.source, subject.target):
        if language.code not in NUMERALS:
            return Outcome(
                reason=phrase(
                    "Stet does not know how {language_} writes numbers.", language_=language.name
                )
            )
    ours, theirs = NUMERALS[subject.source.code], NUMERALS[subject.target.code]
    judge = Judge((ours, theirs), subject.converts)
    extras = {extra.after: extra.blocks for extra in subject.extras}
    names = _names(subject)
    examined = 0
    findings: list[Finding] = []
    for rows in examined_passages(subject):
        give_way()
        source: list[Mention] = []
        target: list[Mention] = []
        for row in rows:
            wanted = subject.keys is None or row.key in subject.keys
            source += _numbers(row.source, row.key, ours, context=not (wanted and row.target))
            if row.target:
                target += _numbers(row.target, row.key, theirs, context=not wanted)
            for block in extras.get(row.key, ()):
                if block.kind not in SPOKEN:
                    break
                target += _numbers(block, row.key, theirs, context=True)
        for mention in (*source, *target):
            if not mention.digits and mention.quote in names:
                mention.excuse()
        if source or target:
            count, found = judge.compare(source, target)
            examined += count
            findings += found
    if not examined:
        return Outcome(reason=phrase("The translated text and its source have no numbers."))
    return Outcome(examined, findings)


def _names(subject: Subject) -> set[str]:
    """How the cast is written in either text, since June, Bảy and 이삼 may be people."""
    cues = (row for row in subject.rows if row.source.kind is Kind.CHARACTER)
    names = {block.text for row in cues for block in (row.source, row.target) if block}
    for term in subject.terms:
        if term.kind is TermKind.NAME:
            names.update((term.source, term.target))
    return {written for name in names for written in (name, name.upper(), name.title())}


def _numbers(block: Block, key: int, table: Numerals, *, context: bool) -> list[Mention]:
    """Numbers in context can account for words that moved, but are not examined themselves."""
    # The name in a cue is spelled by its lock.
    text = block.suffix if block.kind is Kind.CHARACTER else block.text
    mentions = read_numbers(text, table, key) if text else []
    if context:
        for mention in mentions:
            mention.excuse()
    return mentions
