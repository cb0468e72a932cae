"""Proposing and deciding locks."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction
from django.db.models import Max

from translation.errors import BadInput, Conflict
from translation.languages.register import address_problem
from translation.languages.terms import fold
from translation.models import Lock, LockEvent, Person, Translation
from translation.phrases import phrase
from translation.screenplay.locked import LONGEST_TARGET as LONGEST_TARGET
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.scopes import keys_in_scenes
from translation.screenplay.text import one_line
from translation.services.drafts import cast_of, source_blocks
from translation.services.history import record_decision
from translation.signals import announce

Action = LockEvent.Action

_LONGEST_INDEXED = 2_600
"""Bytes. PostgreSQL refuses a row whose entry in an index is much longer."""


@dataclass(frozen=True)
class Proposal:
    term: Term
    reason: str = ""
    query: str = ""
    alternatives: Sequence[str] = ()
    back_translations: Mapping[str, str] = field(default_factory=dict)
    explained_in: str = ""


@transaction.atomic
def propose(translation: Translation, proposals: Iterable[Proposal]) -> None:
    """Add a model's proposals as pending locks. An existing lock is never reopened."""
    newest = translation.locks.aggregate(pk=Max("pk", default=0))["pk"]
    # A feature has hundreds, and every other writer waits while they are stored.
    wanted = [Lock(translation=translation, **_fields(translation, each)) for each in proposals]
    Lock.objects.bulk_create(wanted, ignore_conflicts=True)
    LockEvent.objects.bulk_create(
        LockEvent(lock=lock, action=Action.PROPOSED, target=lock.target)
        for lock in translation.locks.filter(pk__gt=newest).order_by("pk")
    )
    announce(translation.work_id, translation.pk)


def lock_for(translation: Translation, proposal: Proposal, **more: Any) -> tuple[Lock, bool]:
    fields = _fields(translation, proposal, **more)
    return translation.locks.get_or_create(
        kind=fields["kind"], identity=fields["identity"], defaults=fields
    )


def _fields(translation: Translation, proposal: Proposal, **more: Any) -> dict[str, Any]:
    term = proposal.term
    if term.kind is TermKind.FORBIDDEN:
        identity = fold(term.target, translation.language)
    elif term.kind is TermKind.ADDRESS:
        identity = f"{term.source}\n{term.addressee}\n{more.get('scenes', '')}"
    else:
        identity = fold(term.source, translation.work.language)
    if len(identity.encode()) > _LONGEST_INDEXED:
        identity = hashlib.sha256(identity.encode()).hexdigest()
    return {
        "kind": term.kind,
        "identity": identity,
        "source": one_line(term.source),
        "target": one_line(term.target),
        "variants": list(term.variants),
        "addressee": term.addressee,
        "scope": list(term.scope),
        "reason": one_line(proposal.reason),
        "query": one_line(proposal.query),
        "alternatives": list(proposal.alternatives),
        "back_translations": dict(proposal.back_translations),
        "explained_in": proposal.explained_in,
        **more,
    }


@transaction.atomic
def add(
    translation: Translation,
    term: Term,
    person: Person,
    *,
    decides: bool,
    reason: str = "",
    scenes: str = "",
) -> Lock:
    """Add a person's lock: approved if they decide locks, else proposed to whoever does."""
    scenes = one_line(scenes) if term.kind is TermKind.ADDRESS else ""
    term = _completed(translation, term, scenes)
    if term.kind in (TermKind.NAME, TermKind.TERM):
        # The form offers no place, title or extension, so this is how a deleted one comes back.
        labels = translation.locks.filter(
            kind__in=(TermKind.PLACE, TermKind.TITLE, TermKind.EXTENSION),
            identity=fold(term.source, translation.work.language),
            status=Lock.Status.DELETED,
        )
        if deleted := labels.first():
            term = replace(term, kind=TermKind(deleted.kind))
    lock, created = lock_for(
        translation, Proposal(term, reason), scenes=scenes, authority=Lock.Authority.PERSON
    )
    if not created and lock.applies:
        raise Conflict(
            phrase(
                "“{lock}” already has a lock, “{target}”. Change that one instead.",
                lock=lock,
                target=lock.target,
            )
        )
    if decides:
        approve(lock, term.target, person)
    elif created or lock.status == Lock.Status.DELETED:
        lock.status, lock.target = Lock.Status.PENDING, term.target
        lock.reason = one_line(reason) or lock.reason
        lock.save(update_fields=["status", "target", "reason"])
        # The lock's own reason may be put into the producer's language by a model.
        lock.events.create(
            action=Action.PROPOSED, target=lock.target, comment=one_line(reason), person=person
        )
        announce(translation.work_id, translation.pk)
    else:
        suggest(lock, term.target, person, reason)
    return lock


def _completed(translation: Translation, term: Term, scenes: str) -> Term:
    source, target = one_line(term.source), one_line(term.target)
    if term.kind is TermKind.FORBIDDEN:
        source, target = "", target or source
    elif not source:
        raise BadInput(phrase("Give the source text that the lock is for."))
    elif term.kind is TermKind.KEEP:
        target = source
    term = replace(term, source=source, target=_checked(translation, term.kind, source, target))
    if term.kind is not TermKind.ADDRESS:
        return replace(term, addressee="")

    if source == term.addressee or not {source, term.addressee} <= set(cast_of(translation.work)):
        raise BadInput(phrase("A form of address needs two different speakers from the cast."))
    return replace(term, scope=keys_in_scenes(source_blocks(translation.work), scenes))


def _checked(translation: Translation, kind: str, name: object, target: str) -> str:
    target = one_line(target)
    if not target:
        raise BadInput(
            phrase("“{name}” needs a spelling.", name=name)
            if name
            else phrase("Give the text to forbid.")
        )
    if len(target) > LONGEST_TARGET:
        raise BadInput(
            phrase(
                "The spelling of “{name}” is over {count} characters.",
                name=name,
                count=LONGEST_TARGET,
            )
        )
    if kind == TermKind.ADDRESS and (problem := address_problem(target, translation.language)):
        raise BadInput(problem)
    return target


@transaction.atomic
def suggest(lock: Lock, target: str, person: Person, reason: str = "") -> None:
    """Put another target before the producer. The lock holds as it is until they decide."""
    target = _checked(lock.translation, lock.kind, lock, target)
    if target == lock.target and lock.applies:
        raise BadInput(phrase("That is the spelling it already has."))
    if target not in (lock.target, *lock.alternatives):
        lock.alternatives, lock.explained_in = [*lock.alternatives, target], ""
        lock.save(update_fields=["alternatives", "explained_in"])
    lock.events.create(
        action=Action.SUGGESTED, target=target, comment=one_line(reason), person=person
    )
    announce(lock.translation.work_id, lock.translation_id)


def set_explanation(
    lock: Lock, reason: str, query: str, back_translations: Mapping[str, str], language: str
) -> None:
    """Reword what is said about a lock. This changes nothing that it binds."""
    # What a person decided keeps the reason that they decided on.
    if lock.status == Lock.Status.PENDING or lock.authority != Lock.Authority.PERSON:
        lock.reason, lock.query = one_line(reason) or lock.reason, one_line(query) or lock.query
    lock.back_translations, lock.explained_in = dict(back_translations), language
    lock.save(update_fields=["reason", "query", "back_translations", "explained_in"])


@transaction.atomic
def approve(
    lock: Lock,
    target: str,
    person: Person | None,
    *,
    variants: Iterable[str] | None = None,
    exceptions: Iterable[int] | None = None,
) -> None:
    """Approve a lock as given, which is an edit if anything about it is new."""
    before = (lock.target, lock.variants, lock.exceptions)
    if lock.takes_a_target:
        lock.target = _checked(lock.translation, lock.kind, lock, target)
    if variants is not None:
        lock.variants = list(dict.fromkeys(filter(None, map(one_line, variants))))
    if exceptions is not None:
        lock.exceptions = sorted(set(exceptions))
    edited = before != (lock.target, lock.variants, lock.exceptions)
    if not edited and lock.status == Lock.Status.APPROVED and not lock.is_waiting:
        return
    said = (
        phrase("Approved “{lock}” as “{target}”", lock=lock, target=lock.target)
        if lock.source
        else phrase("Forbade “{target}”", target=lock.target)
    )
    details = [
        phrase("It was “{earlier}”.", earlier=before[0]) * (before[0] not in ("", lock.target)),
        (
            phrase("Variants: {variants}.", variants=", ".join(lock.variants))
            if lock.variants
            else phrase("Variants: none.")
        )
        * (before[1] != lock.variants),
        phrase("Lines excepted: {count}.", count=len(lock.exceptions))
        * (before[2] != lock.exceptions),
    ]
    action = Action.EDITED if edited else Action.APPROVED
    _decide(
        lock, Lock.Status.APPROVED, action, person, " ".join(filter(None, [f"{said}.", *details]))
    )


@transaction.atomic
def reject(lock: Lock, person: Person) -> None:
    if lock.status != Lock.Status.REJECTED or lock.is_waiting or lock.is_lifted:
        _decide(
            lock,
            Lock.Status.REJECTED,
            Action.REJECTED,
            person,
            phrase("Rejected “{lock}”.", lock=lock),
        )


@transaction.atomic
def delete(lock: Lock, person: Person) -> None:
    """The lock stops applying and leaves the desk. Its history stays."""
    if lock.status != Lock.Status.DELETED:
        _decide(
            lock,
            Lock.Status.DELETED,
            Action.DELETED,
            person,
            phrase("Deleted the lock “{lock}”.", lock=lock),
        )


def _decide(lock: Lock, status: str, action: str, person: Person | None, said: str) -> None:
    lock.status, lock.authority = status, Lock.Authority.PERSON
    lock.save(update_fields=["status", "authority", "target", "variants", "exceptions"])
    lock.events.create(action=action, target=lock.target, person=person)
    record_decision(lock.translation, person, said)
