"""Starting the short runs that write no version."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import Q

from agents.models import Run
from agents.packets.locks import Explainable
from agents.pipeline.graph import add_step
from agents.pipeline.orders import Order, seat_for
from agents.pipeline.plans import begin_run, hold
from translation.errors import BadInput, Conflict
from translation.models import Lock, Person, Seat, Translation, Work
from translation.phrases import phrase
from translation.screenplay.brief import reader_of
from translation.screenplay.text import one_line
from translation.services.briefs import brief_of
from translation.services.works import translation_into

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
        raise Conflict(phrase("The locks are already being explained."))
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
        raise Conflict(phrase("Every waiting lock is already explained in that language."))
    run = begin_run(latest_seat(translation), person)
    for start in range(0, len(locks), EXPLAINED_AT_ONCE):
        add_step(run, "explain", interactive=True, locks=locks[start : start + EXPLAINED_AT_ONCE])
    return run


@transaction.atomic
def start_compiling(translation: Translation, sentence: str, person: Person) -> Run:
    if not one_line(sentence):
        raise BadInput(phrase("Write the rule first."))
    run = begin_run(latest_seat(translation), person)
    add_step(run, "compile", interactive=True, sentence=one_line(sentence))
    return run


@transaction.atomic
def start_planning(
    work: Work, languages: Sequence[str], wish: str, order: Order, person: Person | None
) -> Run:
    """Have a model choose the profile and stages. The rest of the order stands."""
    translations = [translation_into(work, language) for language in languages]
    run = begin_run(seat_for(translations[0], order), person)
    budget = str(order.budget or "")
    add_step(run, "plan", interactive=True, wish=wish, languages=list(languages), budget=budget)
    return run


def latest_seat(translation: Translation) -> Seat:
    """The latest seat, so that a script kept on a local engine is not sent to the default one."""
    # A seat that only served to try another engine says nothing of where the script may go.
    tried = translation.runs.filter(Q(evaluations__isnull=False) | Q(version__isnull=False))
    seats = translation.seats.order_by("id")
    own = seats.exclude(pk__in=tried.values("seat"), versions=None).last() or seats.last()
    return own or seat_for(translation, Order())
