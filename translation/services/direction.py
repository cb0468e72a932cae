"""What the director and a screening may do to locks: person > director > lexicon."""

from collections.abc import Iterable

from django.db import transaction

from translation.models import Lock, LockEvent, Translation
from translation.phrases import phrase
from translation.screenplay.text import one_line
from translation.services.locks import Proposal, lock_for
from translation.services.queries import put_query
from translation.signals import announce

Action = LockEvent.Action


@transaction.atomic
def propose_as_director(
    translation: Translation, proposals: Iterable[tuple[Proposal, str]]
) -> None:
    """Add locks, each with its scenes if it has any. They replace the lexicon's."""
    for proposal, scenes in proposals:
        lock, created = lock_for(
            translation, proposal, scenes=scenes, authority=Lock.Authority.DIRECTOR
        )
        if created:
            lock.events.create(action=Action.PROPOSED, target=lock.target)
        elif lock.authority == Lock.Authority.LEXICON:
            lock.back_translations |= proposal.back_translations
            _redirect(lock, proposal.term.target, proposal.reason)
    announce(translation.work_id, translation.pk)


@transaction.atomic
def reopen(lock: Lock, key: int, loss: str) -> None:
    """A screening lost something that this lock words."""
    if lock.authority == Lock.Authority.PERSON:
        _question(lock, "screening", key, loss)
        return
    lock.status, lock.query, lock.explained_in = Lock.Status.PENDING, one_line(loss), ""
    lock.save(update_fields=["status", "query", "explained_in"])
    lock.events.create(action=Action.REOPENED, target=lock.target, comment=lock.query)


@transaction.atomic
def rule_on(lock: Lock, key: int, target: str, reason: str) -> None:
    """The director wants another target. Of a person's lock, that can only be asked."""
    if lock.authority == Lock.Authority.PERSON:
        question = phrase(
            "Should “{lock}” be “{target}”, instead of your “{locked}”? {reason}",
            lock=lock,
            target=target,
            locked=lock.target,
            reason=reason,
        )
        put_query(lock.translation, "director", key, question, lock=lock)
    elif lock.applies:  # An earlier ruling may have lifted it.
        _redirect(lock, target, reason)


@transaction.atomic
def lift(lock: Lock, key: int, reason: str) -> None:
    """No one wording fits every use. The producer can approve the lock again."""
    if lock.authority == Lock.Authority.PERSON:
        _question(lock, "director", key, reason)
    elif lock.applies:
        lock.status, lock.authority = Lock.Status.REJECTED, Lock.Authority.DIRECTOR
        lock.reason = one_line(reason)
        lock.save(update_fields=["status", "authority", "reason"])
        lock.events.create(action=Action.REJECTED, target=lock.target, comment=lock.reason)


def _redirect(lock: Lock, target: str, reason: str) -> None:
    earlier, lock.target = lock.target, one_line(target)
    lock.authority, lock.reason = Lock.Authority.DIRECTOR, one_line(reason) or lock.reason
    if earlier != lock.target:
        others = dict.fromkeys([*lock.alternatives, earlier])
        lock.alternatives = [other for other in others if other not in ("", lock.target)]
        lock.events.create(action=Action.EDITED, target=lock.target)
        if lock.target not in lock.back_translations:
            lock.explained_in = ""
    explanation = ["reason", "back_translations", "explained_in"]
    lock.save(update_fields=["target", "authority", "alternatives", *explanation])


def _question(lock: Lock, asker: str, key: int, loss: str) -> None:
    question = phrase(
        "{loss_} You locked “{lock}” as “{locked}”. Should that stand?",
        loss_=loss,
        lock=lock,
        locked=lock.target,
    )
    put_query(lock.translation, asker, key, question, lock=lock)
