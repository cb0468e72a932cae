"""Remembering the few texts that were read last.

Drafts and versions never change, and every step of a run reads the same ones.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable

from translation.precedence import giving_way
from translation.screenplay.rows import Row
from translation.services import memos

KEPT, ROWS_KEPT = 8, 100_000
"""This many texts however long they are, and more up to about thirty features."""
_texts: OrderedDict[Hashable, tuple[Row, ...]] = OrderedDict()
_lock = threading.Lock()


def recall(identity: Hashable, load: Callable[[], Iterable[Row]], *sections: int) -> list[Row]:
    """An identity must hold a time as well as an id, since a rollback frees ids for reuse."""
    # A page may be next in turn.
    with memos.turn_at(identity), giving_way(unless=lambda: True):
        rows = _texts.get(identity) or tuple(load())
        with _lock:
            _texts[identity] = rows
            _texts.move_to_end(identity)
            while len(_texts) > KEPT and sum(map(len, _texts.values())) > ROWS_KEPT:
                _texts.popitem(last=False)
    return [row for row in rows if row.section in sections] if sections else list(rows)


def forget() -> None:
    with _lock:
        _texts.clear()
    memos.forget()
