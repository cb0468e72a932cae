"""Remembering what is slow to work out, for as long as what it was made from stands."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery

from translation.models import BriefAnswer, Contract, Draft, LockEvent, Translation, Version, Waiver

KEPT = 128
T = TypeVar("T")

_memos: OrderedDict[Hashable, tuple[object, Any]] = OrderedDict()
_lock = threading.Lock()
_turns: "WeakValueDictionary[Hashable, threading.RLock]" = WeakValueDictionary()
_is_passing = ContextVar("is_passing", default=False)


def turn_at(subject: Hashable) -> "threading.RLock":
    """Threads that want the same thing wait for the first to make it, and hold up no others."""
    with _lock:
        return _turns.setdefault(subject, threading.RLock())


def memo(name: str, translation: Translation, stamp: object, make: Callable[[], T]) -> T:
    """`stamp` is read from the database, so a change by another process is noticed too."""
    # A rollback frees ids for reuse, and a time tells the two apart.
    slot = (name, translation.pk, translation.work.created_at)
    with turn_at(slot):
        with _lock:
            kept = _memos.get(slot)
        value: T = kept[1] if kept and kept[0] == stamp else make()
        with _lock:
            _memos[slot] = (stamp, value)
            if not _is_passing.get():
                _memos.move_to_end(slot)
            elif not kept:
                _memos.move_to_end(slot, last=False)
            while len(_memos) > KEPT:
                _memos.popitem(last=False)
    return value


@contextmanager
def in_passing() -> Iterator[None]:
    """For a page that visits every translation. What it makes is kept only while there is room."""
    token = _is_passing.set(True)
    try:
        yield
    finally:
        _is_passing.reset(token)


def forget() -> None:
    with _lock:
        _memos.clear()


def tally(rows: QuerySet[Any], function: str = "COUNT", of: str = "pk") -> Subquery:
    """One figure for a stamp. Build a stamp's query once: that takes longer than running it."""
    figure = Func(of, function=function, output_field=IntegerField())
    return Subquery(rows.order_by().values(figure=figure))


# Whatever a person or model changes of what a lock binds is written with an event.
_LOCK_EVENTS = LockEvent.objects.filter(lock__translation=OuterRef("pk"))
_STANDARDS_TALLIES = Translation.objects.values_list(
    tally(_LOCK_EVENTS),
    # After a rollback, other events can come to the same count.
    Subquery(_LOCK_EVENTS.order_by("-pk").values("created_at")[:1]),
    tally(BriefAnswer.objects.filter(translation=OuterRef("pk"))),
    tally(Waiver.objects.filter(translation=OuterRef("pk"))),
    tally(Draft.objects.filter(work=OuterRef("work"))),
    tally(Version.objects.filter(translation=OuterRef("pk")), "MAX", "draft"),
    tally(Contract.objects.filter(draft__work=OuterRef("work"))),
)


def standards_stamp(translation: Translation) -> object:
    """Differs whenever `Standards.of` would, at a tenth of its cost."""
    return (
        list(translation.rules.values_list("status")),
        list(_STANDARDS_TALLIES.filter(pk=translation.pk)),
    )
