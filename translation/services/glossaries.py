"""Locks to and from glossary files, and the studio's master glossary."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Max, QuerySet

from translation.errors import BadInput
from translation.formats.glossary import GlossaryEntry
from translation.languages.terms import fold
from translation.models import Lock, LockEvent, Person, Translation, Work
from translation.phrases import phrase
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.spelling import needed_terms
from translation.services.drafts import source_blocks
from translation.services.locks import Proposal, approve, lock_for
from translation.services.works import works_of_the_same_members

_TRAVELLING = (TermKind.NAME, TermKind.TERM, TermKind.KEEP, TermKind.PLACE)
"""The kinds that can mean the same in another work."""


@transaction.atomic
def import_glossary(
    translation: Translation, entries: Iterable[GlossaryEntry], person: Person | None = None
) -> None:
    """A person's glossary is approved as it stands, and spells the cues and headings it names.

    A row that is marked pending stays so, unless its target was edited.
    """
    language = translation.work.language
    existing = [Term(TermKind(lock.kind), lock.source) for lock in translation.locks.all()]
    kinds: dict[str, set[TermKind]] = {}
    for term in needed_terms(source_blocks(translation.work), language) + existing:
        if term.kind not in (TermKind.ADDRESS, TermKind.FORBIDDEN, TermKind.KEEP):
            kinds.setdefault(fold(term.source, language), set()).add(term.kind)
    given: dict[int, str] = {}
    for entry in entries:
        guessed = sorted(kinds.get(fold(entry.source, language), [TermKind.TERM]))
        for kind in [TermKind(entry.kind)] if entry.kind else guessed:
            term = Term(kind, entry.source, entry.target or entry.source)
            lock, created = lock_for(translation, Proposal(term, entry.note))
            if given.setdefault(lock.pk, term.target) != term.target and lock.takes_a_target:
                raise BadInput(
                    phrase(
                        "The glossary gives “{source}” as both “{earlier}” and “{target}”.",
                        source=entry.source,
                        earlier=given[lock.pk],
                        target=term.target,
                    )
                )
            if entry.status != Lock.Status.PENDING or lock.target != term.target:
                approve(lock, term.target, person, variants=entry.variants or None)
            elif created:
                lock.events.create(action=LockEvent.Action.PROPOSED, target=lock.target)
        if not translation.has_glossary:
            translation.has_glossary = True
            translation.save(update_fields=["has_glossary"])


def as_entries(locks: Iterable[Lock]) -> list[GlossaryEntry]:
    """One entry for each source and kind: the first. A form of address has no place in a file."""
    entries: dict[tuple[str, str], GlossaryEntry] = {}
    for lock in locks:
        if lock.applies and lock.target and lock.kind != TermKind.ADDRESS:
            entry = GlossaryEntry(
                lock.source, lock.target, lock.reason, lock.kind, tuple(lock.variants), lock.status
            )
            entries.setdefault((lock.kind, lock.identity), entry)
    return list(entries.values())


def master_glossary(works: QuerySet[Work]) -> QuerySet[Lock]:
    """What people approved in these works, newest first.

    It is a view of their locks and not a copy, so deleting a work removes its entries.
    """
    approved = Lock.objects.filter(
        translation__work__in=works.filter(is_sample=False),
        status=Lock.Status.APPROVED,
        kind__in=_TRAVELLING,
    )
    newest_first = approved.annotate(decided=Max("events__id")).order_by(
        F("decided").desc(nulls_last=True)
    )
    return newest_first.select_related("translation__work")


def precedents(translation: Translation) -> list[Term]:
    """The master glossary as this translation may draw on it."""
    work = translation.work
    locks = master_glossary(works_of_the_same_members(work)).filter(
        translation__language_code=translation.language_code,
        translation__work__language_code=work.language_code,
    )
    return [
        Term(TermKind(e.kind), e.source, e.target, variants=e.variants) for e in as_entries(locks)
    ]
