"""Whether a rival spelling or a forbidden string in a translation stands for its lock."""

import re
from collections.abc import Collection, Iterator

from translation.languages.naming import naming
from translation.languages.terms import find_term, is_also_a_word
from translation.screenplay.faults import Fault, Problem
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.proper_names import ProperNames
from translation.screenplay.sightings import Lookout, Sighting, Sightings

_WORD_FOLLOWS = re.compile(r" (?!씨|님)\w")
_CLAUSE_START = re.compile(r"^\W*$|(?<!\W)[^\w.,!?…\n]*[.,!?…\n]\W*$")
_CALLING = re.compile(r"(?: ơi| à)?\s*(?:[,!…]|\.|$)")


def unwanted_spellings(
    found: Sightings, lookout: Lookout, proper: ProperNames, changed: Collection[Term] = ()
) -> Iterator[Fault]:
    """At most one fault for any stretch of the translation."""
    taken: list[Sighting] = []
    # Where locks compete for the same words, the longest match wins, then the one in the source.
    ranked = sorted(found.unwanted, key=lambda s: (s.start - s.end, s.lock not in found.named))
    for seen in ranked:
        if any(o.row is seen.row and o.start < seen.end and seen.start < o.end for o in taken):
            continue
        term = lookout.terms[seen.lock]
        if term.kind is TermKind.FORBIDDEN:
            problem, sure = Problem.FORBIDDEN, _is_forbidden(seen, found, lookout)
        else:
            sure = _stands_for(seen, found, lookout, proper, changed)
            problem = Problem.RIVAL if sure else Problem.DOUBTFUL
        if sure is not None:
            taken.append(seen)
            called = _is_called(found.named.get(seen.lock, []))
            yield Fault(problem, term, seen.row, sure, seen.start, seen.end, called)


def inside_words(lock: int, found: Sightings, lookout: Lookout) -> Iterator[Fault]:
    """A name's rival that is joined to a surname, a title or an unknown ending: 김민수, 민수형."""
    term, language = lookout.terms[lock], lookout.target
    if not naming(language).joins_compounds:
        return
    taken = [*found.accepted, *found.unwanted]
    for rival in term.rivals:
        if len(rival) < 2 or is_also_a_word(rival, language):
            continue
        for row in found.rows:
            if not row.target or row.key in term.exceptions or rival not in row.target.text:
                continue
            for word in re.finditer(rf"\b\w*?({re.escape(rival)})\w*", row.target.text):
                place = Sighting(lock, row, *word.span(1), "", False)
                if not any(seen.covers(place) for seen in taken):
                    taken.append(place)
                    yield Fault(Problem.DOUBTFUL, term, row, False, *word.span())


def _is_forbidden(seen: Sighting, found: Sightings, lookout: Lookout) -> bool | None:
    if any(accepted.exceeds(seen) for accepted in found.accepted):
        return None
    # One syllable and an ending may be another word altogether: 개 and 개인.
    could_be_another_word = seen.end - seen.start == 1 and seen.tail not in _AFTER_ANY_NOUN
    return seen.sure and not could_be_another_word


_AFTER_ANY_NOUN = ("", "이", "가", "은", "는", "을", "를", "아", "야", "이야", "들", "한테", "에게")


def _stands_for(
    seen: Sighting,
    found: Sightings,
    lookout: Lookout,
    proper: ProperNames,
    changed: Collection[Term],
) -> bool | None:
    """True if it surely does, False if it may, and None if it does not."""
    term, named = lookout.terms[seen.lock], found.named.get(seen.lock, [])
    written = _text(seen)[seen.start : seen.end]
    right = sum(accepted.lock == seen.lock for accepted in found.accepted)

    owners = [accepted for accepted in found.accepted if accepted.covers(seen)]
    if any(owner.lock == seen.lock for owner in owners):
        return None
    for owner in owners:
        other = lookout.terms[owner.lock]
        if owner.exceeds(seen):
            # 민수의 집, locked as a place, goes stale when 민수 is renamed.
            stale = term.kind is TermKind.NAME and find_term(
                other.source, term.source, lookout.source
            )
            return False if stale and named else None
        # When two locks swap spellings, the other one is there under its own rival.
        if owner.lock in found.named and not any(u.lock == owner.lock for u in found.unwanted):
            return None if right or not named else False
        if not named:
            # A spelling that has only now passed to its owner may still mean who had it before.
            return False if other in changed else None

    is_name = term in proper
    if is_name and not _could_be_a_word(seen, written, lookout):
        return seen.sure
    if not named:
        # A name that has just changed may stand for the source's pronoun: 란의 손 for "her hand".
        if term in changed and term.kind is TermKind.NAME and seen.tail:
            return False
        is_doubtful = term.kind is TermKind.NAME and seen.sure and _has_own_word(written, lookout)
        return False if is_doubtful and not is_also_a_word(written, lookout.target) else None

    # An everyday word stands for the lock only as often as the source mentions the lock.
    rivals = [other for other in found.unwanted if other.lock == seen.lock]
    if right >= len(named):
        return None if is_name or is_also_a_word(written, lookout.target) else False
    if is_also_a_word(written, lookout.target) or is_name:
        marked = [other for other in rivals if _reads_as_name(other, lookout)]
        if seen not in marked:
            return None if right + len(marked) >= len(named) else False
        return right + len(marked) <= len(named)
    return seen.sure and (term.kind is TermKind.NAME or any(mention.sure for mention in named))


def _text(seen: Sighting) -> str:
    return seen.row.target.text if seen.row.target else ""


def _could_be_a_word(seen: Sighting, written: str, lookout: Lookout) -> bool:
    if is_also_a_word(written, lookout.target):
        return True
    facts = naming(lookout.target)
    return facts.cased and (written.islower() or (facts.syllabic and not seen.sure))


def _has_own_word(written: str, lookout: Lookout) -> bool:
    """Whether it is written as a name is, with a capital, and is not merely a role."""
    facts = naming(lookout.target)
    return facts.cased and written.istitle() and written.lower() not in facts.roles


def _reads_as_name(seen: Sighting, lookout: Lookout) -> bool:
    """Without capitals, a name shows by its particle: 하나가 is Hana, but 하나 주세요 is "one"."""
    if naming(lookout.target).cased:
        return _text(seen)[seen.end : seen.end + 1] != "-" and not seen.tail
    return bool(seen.tail) or not _WORD_FOLLOWS.match(_text(seen), seen.end)


def _is_called(named: list[Sighting]) -> bool | None:
    """Whether the source's mentions are all set off as a call ("Minh, wait!"), or none is."""
    calls = {
        bool(_CLAUSE_START.search(text, 0, seen.start) and _CALLING.match(text, seen.end))
        or text.startswith((" ơi", " à"), seen.end)
        for seen in named
        for text in (seen.row.source.text,)
    }
    return calls.pop() if len(calls) == 1 else None
