"""Comparing the numbers of a script, a whole speech at a time."""

from collections.abc import Iterator, Sequence

from translation.gates.base import Finding, Outcome, Subject
from translation.gates.numbers.mentions import Certainty, Mention
from translation.gates.numbers.reading import read_numbers
from translation.gates.numbers.verdicts import Judge
from translation.languages.numerals import NUMERALS, Numerals
from translation.screenplay.model import SPOKEN, Block, Kind, passages
from translation.screenplay.rows import Row


def check(subject: Subject) -> Outcome:
    for language in (subject.source, subject.target):
        if language.code not in NUMERALS:
            return Outcome(reason=f"Stet does not know how {language.name} writes numbers.")
    ours, theirs = NUMERALS[subject.source.code], NUMERALS[subject.target.code]
    judge = Judge((ours, theirs), subject.converts)
    extras = {extra.after: extra.blocks for extra in subject.extras}
    examined = 0
    findings: list[Finding] = []
    for rows in _passages(subject):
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
        if source or target:
            count, found = judge.compare(source, target)
            examined += count
            findings += found
    if not examined:
        return Outcome(reason="The translated text and its source have no numbers.")
    return Outcome(examined, findings)


def _passages(subject: Subject) -> Iterator[Sequence[Row]]:
    rows = iter(subject.rows)
    for blocks in passages(row.source for row in subject.rows):
        passage = [next(rows) for _ in blocks]
        if subject.keys is None or any(row.key in subject.keys for row in passage):
            yield passage


def _numbers(block: Block, key: int, table: Numerals, *, context: bool) -> list[Mention]:
    """Numbers in context can account for words that moved, but are not examined themselves."""
    # The name in a cue is spelled by its lock.
    text = block.suffix if block.kind is Kind.CHARACTER else block.text
    mentions = read_numbers(text, table, key) if text else []
    if context:
        for mention in mentions:
            for each in (mention, *mention.parts):
                each.certainty = Certainty.HINT
    return mentions
