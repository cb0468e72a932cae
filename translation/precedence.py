"""Letting pages go ahead of the steps that share their process.

Python runs one thread at a time, and has no priorities. A page gives up the interpreter at every
row that it reads, and would queue behind all the busy steps to get it back. So would a
transaction on PostgreSQL, which therefore counts as a page.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

LONGEST_WAIT_SECONDS, TURN_SECONDS = 1.0, 0.25
"""A step that has waited this long gets a turn, so that a long export cannot stop a run."""


@dataclass
class _Background:
    holds_others_up: Callable[[], bool]
    turn_ends: float = 0


_pages = 0
_page_ended = threading.Condition()
_background: ContextVar[_Background | None] = ContextVar("background", default=None)


@contextmanager
def going_first() -> Iterator[None]:
    global _pages
    with _page_ended:
        _pages += 1
    try:
        yield
    finally:
        with _page_ended:
            _pages -= 1
            if not _pages:
                _page_ended.notify_all()


@contextmanager
def giving_way(unless: Callable[[], bool]) -> Iterator[None]:
    """Make `give_way` take effect in this thread, unless a page may be waiting for the thread."""
    token = _background.set(_Background(unless))
    try:
        yield
    finally:
        _background.reset(token)


def give_way() -> None:
    """For long computations to call every few milliseconds. Only a step ever waits here."""
    step = _pages and _background.get()
    if not step or time.monotonic() < step.turn_ends or step.holds_others_up():
        return
    with _page_ended:
        if not _page_ended.wait_for(lambda: not _pages, LONGEST_WAIT_SECONDS):
            step.turn_ends = time.monotonic() + TURN_SECONDS
