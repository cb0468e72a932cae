"""Remembering what is slow to work out, for as long as what it was made from stands."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.db.models import Max

from translation.models import Contract, LockEvent, Translation

KEPT = 128
T = TypeVar("T")

_memos: OrderedDict[Hashable, tuple[object, Any]] = OrderedDict()
_lock = threading.Lock()
_turns: "WeakValueDictionary[Hashable, threading.RLock]" = WeakValueDictionary()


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
            _memos.move_to_end(slot)
            while len(_memos) > KEPT:
                _memos.popitem(last=False)
    return value


def forget() -> None:
    with _lock:
        _memos.clear()


def standards_stamp(translation: Translation) -> object:
    """Differs whenever `Standards.of` would, at a tenth of its cost."""
    return (
        list(translation.locks.values_list("status", "authority", "target")),
        LockEvent.objects.filter(lock__translation=translation).count(),
        list(translation.rules.values_list("status")),
        translation.brief_answers.count(),
        translation.waivers.count(),
        translation.work.drafts.count(),
        translation.versions.aggregate(Max("draft")),
        Contract.objects.filter(draft__work=translation.work_id).count(),
    )
