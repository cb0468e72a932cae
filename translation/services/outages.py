"""Telling a full disk or an absent database from a fault of our own, and outlasting it."""

import errno
import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

from translation.phrases import phrase

DISK_FULL = phrase("The studio's disk is full, or cannot be written to. Free some space on it.")
DATABASE_AWAY = phrase("The database does not answer.")
RETRY_SECONDS = 0.25
_OVER_AFTER_SECONDS = 5

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota or a limit on a file's size as an error of input or output.
_CAUSE_OF_CODE = {
    "SQLITE_FULL": DISK_FULL,
    "SQLITE_IOERR": DISK_FULL,
    "SQLITE_BUSY": DATABASE_AWAY,
    "53100": DISK_FULL,
}

T = TypeVar("T")

logger = logging.getLogger(__name__)


@dataclass
class Outage:
    """What this process has met. It is kept in memory, since nothing else can be written."""

    cause: str = ""
    began: float = -math.inf
    last_met: float = -math.inf

    @property
    def seconds(self) -> float:
        return self.last_met - self.began


_latest = Outage()


def current() -> Outage | None:
    return _latest if time.monotonic() - _latest.last_met < _OVER_AFTER_SECONDS else None


def cause_of(error: BaseException) -> str:
    """In plain words, if this error is an outage."""
    causes = set(map(_cause, _chain(error)))
    return next((each for each in (DISK_FULL, DATABASE_AWAY) if each in causes), "")


def noticed(error: BaseException, tried_at: float = math.inf) -> str:
    """Its cause, which is also remembered. Each outage gets one line in the log.

    A database can take long to refuse, so the lull since the last error ends at `tried_at`.
    """
    if cause := cause_of(error):
        lull = min(tried_at, time.monotonic()) - _latest.last_met
        if lull >= _OVER_AFTER_SECONDS or _latest.cause != cause:
            logger.warning(cause)
            _latest.cause, _latest.began = cause, time.monotonic()
        _latest.last_met = time.monotonic()
    return cause


@contextmanager
def tolerated() -> Iterator[None]:
    """For a write that can be done without. Not for use inside a transaction."""
    tried_at = time.monotonic()
    try:
        yield
    except Exception as error:
        if not (cause := noticed(error, tried_at)):
            raise
        # On a full disk, SQLite may not be able to open its files again even for reading.
        if cause == DATABASE_AWAY:
            connection.close()


def patiently(write: Callable[[], T], tell: Callable[[str], object] = str) -> T:
    """Try until the outage is over. Between tries, `tell` is given the cause."""
    while True:
        with tolerated():
            return write()
        with tolerated():
            tell(_latest.cause)
        time.sleep(RETRY_SECONDS)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """A rollback that fails in turn hides the first error behind its own."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in _NO_ROOM else ""
    if name := getattr(error, "sqlite_errorname", ""):
        return _CAUSE_OF_CODE.get("_".join(name.split("_")[:2]), "")
    if isinstance(error, OperationalError | InterfaceError) and connection.vendor == "postgresql":
        # There, these are lost connections, shutdowns and deadlocks, and never a bad query.
        return _CAUSE_OF_CODE.get(getattr(error.__cause__, "sqlstate", ""), DATABASE_AWAY)
    return ""
