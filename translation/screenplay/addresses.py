"""Holding speeches to the form of address that is locked for their speaker and addressee."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from translation.languages.register import judge_address
from translation.languages.table import Language
from translation.languages.terms import TermIndex, fold
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.sightings import speeches


class Judged(NamedTuple):
    """A speech whose speaker has an address lock that may apply to it."""

    examined: bool
    fault: Fault | None = None


class Addresses:
    def __init__(self, terms: Sequence[Term], source: Language, target: Language) -> None:
        self._source, self._target = source, target
        self._by_speaker: dict[str, list[tuple[Term, frozenset[int]]]] = {}
        binding = [term for term in terms if term.binding and term.target]
        addresses = [term for term in binding if term.kind is TermKind.ADDRESS]
        # The narrowest comes first: a short scope, a long one, none; a person before everyone.
        addresses.sort(key=lambda term: (not term.scope, not term.addressee, len(term.scope)))
        for term in addresses:
            locks = self._by_speaker.setdefault(fold(term.source, source), [])
            locks.append((term, frozenset(term.scope)))
        refrains = (term.target for term in binding if term.kind is TermKind.REFRAIN)
        self._refrains = TermIndex(((wording, "line", None) for wording in refrains), target)

    def judge(
        self, rows: Sequence[Row], addressees: Mapping[int, str], keys: frozenset[int] | None = None
    ) -> Iterator[Judged]:
        if not self._by_speaker:
            return
        for scene in _speeches_by_scene(rows):
            wanted = [
                s for s in scene if keys is None or any(r.target and r.key in keys for r in s)
            ]
            cues = {speech[0].source.text for speech in scene} if wanted else ()
            speakers = {fold(cue, self._source) for cue in cues}
            for speech in wanted:
                speaker = fold(speech[0].source.text, self._source)
                others = speakers - {speaker}
                addressee = fold(addressees.get(speech[0].key, ""), self._source)
                if not addressee and len(others) == 1:
                    addressee = others.pop()
                if judged := self._judge(speech, speaker, addressee):
                    yield judged

    def _judge(self, speech: Sequence[Row], speaker: str, addressee: str) -> Judged | None:
        lines = [row for row in speech if row.source.kind is Kind.DIALOGUE and row.target]
        for term, scope in self._by_speaker.get(speaker, ()):
            covered = [
                row
                for row in lines
                if not scope or row.key in scope or speech[0].key in scope
                if row.key not in term.exceptions and speech[0].key not in term.exceptions
            ]
            in_scope = not scope or any(row.key in scope for row in speech)
            if not lines or not in_scope:
                continue
            if term.addressee and not addressee:
                return Judged(examined=False) if covered else None
            if fold(term.addressee, self._source) in ("", addressee):
                return self._hold(covered, term) if covered else None
        return None

    def _hold(self, lines: Sequence[Row], term: Term) -> Judged:
        texts = [self._without_refrains(row.target.text) for row in lines if row.target]
        verdict = judge_address("\n".join(texts), term.target, self._target)
        if verdict is None or verdict.kept:
            return Judged(examined=verdict is not None)
        start, index = verdict.start, 0
        while start > len(texts[index]):
            start, index = start - len(texts[index]) - 1, index + 1
        end = start + verdict.end - verdict.start
        return Judged(True, Fault(Problem.ADDRESS, term, lines[index], False, start, end))

    def _without_refrains(self, text: str) -> str:
        """A refrain is worded one way whoever hears it."""
        for hit in self._refrains.find(text):
            text = text[: hit.start] + "_" * (hit.end - hit.start) + text[hit.end :]
        return text


def in_use(
    terms: Sequence[Term], blocks: Sequence[Block], addressees: Mapping[int, str], source: Language
) -> list[Term]:
    """Without the address locks of two people who only share a scene and never speak together.

    How they will speak once they do can give away who they are to each other.
    """
    heard: dict[str, set[str]] = {}
    for cue in (block for block in blocks if block.kind is Kind.CHARACTER):
        to = fold(addressees.get(cue.key, ""), source)
        heard.setdefault(fold(cue.text, source), set()).add(to)
    return [
        term
        for term in terms
        if not term.addressee
        # A speech with no recorded addressee may be to anyone.
        or heard.get(fold(term.source, source), {""}) & {"", fold(term.addressee, source)}
    ]


def _speeches_by_scene(rows: Sequence[Row]) -> list[list[Sequence[Row]]]:
    scenes: list[list[Sequence[Row]]] = [[]]
    for passage in speeches(rows):
        if passage[0].source.kind is Kind.HEADING:
            scenes.append([])
        elif passage[0].source.kind is Kind.CHARACTER:
            scenes[-1].append(passage)
    return scenes
