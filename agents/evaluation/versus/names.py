"""How a translation spells its people, learnt from its own cues."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from translation.languages.agreement import Edit, Setting, repairs
from translation.languages.table import Language
from translation.languages.terms import find_term, fold
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.inspection import Inspector
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind
from translation.screenplay.proper_names import ProperNames
from translation.screenplay.relocking import Relocked, edited, relock
from translation.screenplay.rows import Row
from translation.screenplay.sightings import units


def cast_of(rows: Sequence[Row]) -> dict[str, str]:
    """Each speaker's most usual cue, by the source's."""
    cues: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.target and row.source.kind is row.target.kind is Kind.CHARACTER:
            cues[row.source.text][row.target.text] += 1
    return {speaker: used.most_common(1)[0][0] for speaker, used in cues.items()}


def misspelled(rows: Sequence[Row], source: Language, target: Language) -> tuple[int, list[Fault]]:
    """How often running text names a speaker, and where that is spelled unlike their cue."""
    terms = [Term(TermKind.NAME, *spellings) for spellings in cast_of(rows).items()]
    inspector = Inspector(rows, terms, source, target)
    labels = (Kind.CHARACTER, Kind.HEADING)
    found = [inspector.inspect(unit) for unit in units(rows) if unit[0].source.kind not in labels]
    faults = (fault for each in found for fault in each.faults)
    return (
        sum(each.examined for each in found),
        [fault for fault in faults if fault.problem is Problem.MISSPELLED and fault.sure],
    )


def levelled(
    sides: Sequence[Sequence[Row]], source: Language, target: Language, seed: int
) -> list[list[Row]]:
    """Two translations with each proper name spelled one way, so that no spelling marks a side.

    A coin picks the spelling. Titles and kin terms stay, because they are what is being judged.
    """
    random, proper = Random(seed), ProperNames(sides[0], source, target)
    casts = [cast_of(rows) for rows in sides]
    changes: list[list[Term]] = [[], []]
    for speaker in sorted(casts[0].keys() & casts[1].keys()):
        cues = [cast[speaker] for cast in casts]
        names = [_without_titles(cue, proper, target) for cue in cues]
        is_name = all(Term(TermKind.NAME, speaker, cue) in proper for cue in cues)
        if is_name and fold(names[0], target) != fold(names[1], target):
            side = random.randrange(2)
            # A name of one syllable is often sure to be a name only beside its title.
            changes[side] += [
                Term(
                    TermKind.NAME, speaker, old.replace(names[side], names[1 - side]), rivals=(old,)
                )
                for old in dict.fromkeys([cues[side], names[side]])
            ]
    return [_respelled(sides[n], sides[1 - n], changes[n], source, target) for n in (0, 1)]


def _without_titles(cue: str, proper: ProperNames, language: Language) -> str:
    return " ".join(word for word in cue.split() if proper.own_words(word, language))


def _respelled(
    rows: Sequence[Row],
    others: Sequence[Row],
    terms: Sequence[Term],
    source: Language,
    target: Language,
) -> list[Row]:
    theirs = {row.key: row.target.text for row in others if row.target}
    after = {
        line.key: _settled(line, terms, theirs.get(line.key, ""), target)
        for line in (relock(rows, terms, source, target) if terms else ())
    }
    return [replace(row, target=after[row.key]) if row.key in after else row for row in rows]


def _settled(line: Relocked, terms: Sequence[Term], theirs: str, language: Language) -> Block:
    """What might be an everyday word is taken for the name if the other side has the name there."""
    edits = []
    for doubt in line.unfixed:
        for term in terms:
            if doubt.quote in term.rivals and find_term(theirs, term.target, language):
                noun = Edit(doubt.start, doubt.start + len(doubt.quote), term.target)
                around = repairs(line.after.text, noun, language, Setting(is_person=True))
                edits += [] if around is None else [noun, *around]
                break
    return edited(line.after, sorted(edits))
