"""Locks that cannot all hold, and locks that merge what the source keeps apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from translation.languages.table import Language
from translation.languages.terms import find_term, fold
from translation.phrases import phrase
from translation.screenplay.locked import Term, TermKind

_SPELLINGS = (TermKind.NAME, TermKind.TERM, TermKind.KEEP, TermKind.REFRAIN, TermKind.PLACE)


class Clash(NamedTuple):
    locks: tuple[int, ...]
    message: str
    is_loss: bool = False


def find_clashes(terms: Iterable[Term], source: Language, target: Language) -> list[Clash]:
    live = [term for term in terms if term.binding and term.target]
    spellings = [term for term in live if term.kind in _SPELLINGS]
    return [
        *_two_targets(spellings, source, target),
        *_misspelled_parts(spellings, source, target),
        *_forbidden_targets(live, target),
        *_overlapping_addresses(live),
        *_shared_targets(spellings, source, target),
    ]


def would_mask(term: Term, terms: Iterable[Term], source: Language, target: Language) -> bool:
    """Whether a lock would let in what a person forbade, or translate what they keep.

    The gates let the longer of two locks have its way, so only a person may make such a one.
    """
    for decided in (each for each in terms if each.binding and not each.pending):
        written = (find_term(term.target, s, target) for s in (decided.target, *decided.variants))
        if decided.kind is TermKind.FORBIDDEN and any(written):
            return True
        keeps = decided.kind is TermKind.KEEP and find_term(term.source, decided.source, source)
        if keeps and not any(written):
            return True
    return False


def _grouped(pairs: Iterable[tuple[str, Term]]) -> Iterable[list[Term]]:
    groups: dict[str, list[Term]] = {}
    for key, term in pairs:
        groups.setdefault(key, []).append(term)
    return groups.values()


def _listed(words: Iterable[str]) -> str:
    *firsts, last = dict.fromkeys(words)
    others = " and ".join(f"“{word}”" for word in firsts)
    return phrase("{others} and “{last}”", others=others, last=last) if firsts else f"“{last}”"


def _two_targets(terms: Sequence[Term], source: Language, target: Language) -> Iterator[Clash]:
    for group in _grouped((fold(term.source, source), term) for term in terms):
        if len({fold(term.target, target) for term in group}) > 1:
            message = phrase(
                "“{source}” is locked as {targets_}.",
                source=group[0].source,
                targets_=_listed(t.target for t in group),
            )
            yield Clash(tuple(term.id for term in group), message)


def _shared_targets(terms: Sequence[Term], source: Language, target: Language) -> Iterator[Clash]:
    for group in _grouped((fold(term.target, target), term) for term in terms):
        sources = {fold(term.source, source) for term in group}
        # A place in a heading is often a fuller name for what the dialogue calls it: BẾN ĐÒ, bến.
        places = {fold(term.source, source) for term in group if term.kind is TermKind.PLACE}
        sources -= {p for p in places if any(f" {s} " in f" {p} " for s in sources - places)}
        if len(sources) > 1:
            message = phrase(
                "{sources_} all become “{target}”, so the translation cannot tell them apart.",
                sources_=_listed(t.source for t in group),
                target=group[0].target,
            )
            yield Clash(tuple(term.id for term in group), message, is_loss=True)


def _misspelled_parts(terms: Sequence[Term], source: Language, target: Language) -> Iterator[Clash]:
    """A place named after someone, still in a spelling that their name no longer has."""
    for name in (term for term in terms if term.rivals):
        for whole in terms:
            if whole is name or fold(name.source, source) not in fold(whole.source, source):
                continue
            follows = any(find_term(whole.target, s, target) for s in (name.target, *name.variants))
            if not follows and any(find_term(whole.target, r, target) for r in name.rivals):
                message = phrase(
                    "“{source}” is “{target}”, but “{part}” is “{part_target}”.",
                    source=whole.source,
                    target=whole.target,
                    part=name.source,
                    part_target=name.target,
                )
                yield Clash((whole.id, name.id), message)


def _forbidden_targets(terms: Sequence[Term], target: Language) -> Iterator[Clash]:
    for banned in (term for term in terms if term.kind is TermKind.FORBIDDEN):
        for term in terms:
            if term.kind is not TermKind.FORBIDDEN and find_term(
                term.target, banned.target, target
            ):
                message = phrase(
                    "“{source}” is “{target}”, but “{banned}” is forbidden.",
                    source=term.source,
                    target=term.target,
                    banned=banned.target,
                )
                yield Clash((term.id, banned.id), message)


def _overlapping_addresses(terms: Sequence[Term]) -> Iterator[Clash]:
    """A lock for some scenes is meant to override one for the whole script; two such clash."""
    scoped = [term for term in terms if term.kind is TermKind.ADDRESS and term.scope]
    for a, b in combinations(scoped, 2):
        same_pair = (a.source, a.addressee) == (b.source, b.addressee)
        shared = (set(a.scope) & set(b.scope)) - {*a.exceptions, *b.exceptions}
        if same_pair and shared and a.target != b.target:
            message = phrase(
                "{source} to {addressee} is {targets_} in one scene.",
                source=a.source,
                addressee=a.addressee,
                targets_=_listed((a.target, b.target)),
            )
            yield Clash((a.id, b.id), message)
