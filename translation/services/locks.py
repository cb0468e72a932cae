"""Proposing and deciding locks."""

from collections.abc import Iterable

from django.db import transaction

from translation.errors import BadInput
from translation.formats.glossary import GlossaryEntry
from translation.languages.terms import fold
from translation.models import Lock, LockEvent, Person, Translation
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.spelling import Spelling, needed_terms
from translation.screenplay.text import one_line
from translation.services.drafts import draft_rows
from translation.signals import announce

LONGEST_TARGET = 300


def current_spelling(translation: Translation) -> Spelling:
    terms = [lock.term for lock in translation.locks.all()]
    return Spelling(translation.work.language, translation.language, terms)


@transaction.atomic
def propose(translation: Translation, proposals: Iterable[tuple[Term, str]]) -> None:
    """Add pending locks, each with its reason. An existing lock is never reopened."""
    for term, reason in proposals:
        lock, created = _lock_for(translation, term.kind, term.source, term.target, reason)
        if created:
            lock.events.create(action=LockEvent.Action.PROPOSED, target=lock.target)
    announce(translation.work_id)


@transaction.atomic
def import_glossary(translation: Translation, entries: Iterable[GlossaryEntry]) -> None:
    """A person's glossary is approved as it stands, and spells the cues and headings it names."""
    language = translation.work.language
    blocks = [row.source for row in draft_rows(translation.work.drafts.latest().pk)]
    kinds: dict[str, list[TermKind]] = {}
    for term in needed_terms(blocks, language):
        kinds.setdefault(fold(term.source, language), []).append(term.kind)
    for entry in entries:
        for kind in kinds.get(fold(entry.source, language), [TermKind.TERM]):
            lock, _ = _lock_for(translation, kind, entry.source, entry.target, entry.note)
            approve(lock, entry.target, None)


def _lock_for(
    translation: Translation, kind: TermKind, source: str, target: str, reason: str
) -> tuple[Lock, bool]:
    source = one_line(source)
    return translation.locks.get_or_create(
        kind=kind,
        folded=fold(source, translation.work.language),
        defaults={"source": source, "target": one_line(target), "reason": one_line(reason)},
    )


@transaction.atomic
def approve(lock: Lock, target: str, person: Person | None) -> None:
    """Approve a lock with this spelling, which makes it an edit if the spelling is new."""
    target = one_line(target)
    if not target:
        raise BadInput(f"“{lock.source}” needs a spelling before it can be approved.")
    if len(target) > LONGEST_TARGET:
        raise BadInput(f"The spelling of “{lock.source}” is over {LONGEST_TARGET} characters.")
    action = LockEvent.Action.APPROVED if target == lock.target else LockEvent.Action.EDITED
    _decide(lock, Lock.Status.APPROVED, target, action, person)


@transaction.atomic
def reject(lock: Lock, person: Person) -> None:
    _decide(lock, Lock.Status.REJECTED, lock.target, LockEvent.Action.REJECTED, person)


def _decide(lock: Lock, status: str, target: str, action: str, person: Person | None) -> None:
    if (lock.status, lock.target) == (status, target):
        return
    lock.status, lock.target, lock.authority = status, target, Lock.Authority.PERSON
    lock.save(update_fields=["status", "target", "authority"])
    lock.events.create(action=action, target=target, person=person)
    announce(lock.translation.work_id)
