"""Starting the short runs that the producer's desk asks for."""

from dataclasses import asdict

from django.db import transaction

from agents.models import Run
from agents.packets import Explainable
from agents.pipeline.plans import Order, add_step, begin_run, hold, seat_for
from translation.errors import BadInput, Conflict
from translation.models import Lock, Person, Seat, Translation
from translation.screenplay.brief import reader_of
from translation.screenplay.text import one_line
from translation.services.briefs import brief_of

EXPLAINED_AT_ONCE = 60


def unexplained_locks(translation: Translation) -> list[Lock]:
    """The waiting locks that have something which is not yet in the producer's language."""
    reader = reader_of(brief_of(translation))
    return [
        lock
        for lock in translation.locks.exclude(explained_in=reader).prefetch_related("events")
        if lock.is_waiting and lock.target and lock.is_spelling
    ]


@transaction.atomic
def start_explaining(translation: Translation, person: Person) -> Run:
    hold(translation.pk)
    if translation.runs.filter(status__in=Run.UNDER_WAY, steps__kind="explain").exists():
        raise Conflict("The locks are already being explained.")
    locks = [
        asdict(
            Explainable(
                lock.pk,
                lock.kind,
                lock.source,
                (lock.target, *lock.alternatives),
                lock.reason,
                lock.query,
            )
        )
        for lock in unexplained_locks(translation)
    ]
    if not locks:
        raise Conflict("Every waiting lock is already explained in that language.")
    run = begin_run(_seat(translation), person)
    for start in range(0, len(locks), EXPLAINED_AT_ONCE):
        add_step(run, "explain", interactive=True, locks=locks[start : start + EXPLAINED_AT_ONCE])
    return run


@transaction.atomic
def start_compiling(translation: Translation, sentence: str, person: Person) -> Run:
    if not one_line(sentence):
        raise BadInput("Write the rule first.")
    run = begin_run(_seat(translation), person)
    add_step(run, "compile", interactive=True, sentence=one_line(sentence))
    return run


def _seat(translation: Translation) -> Seat:
    """The latest seat, so that a script kept on a local engine is not sent to the default one."""
    return translation.seats.order_by("id").last() or seat_for(translation, Order())
