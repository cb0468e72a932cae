"""Reaching the database, and letting one process at a time change its tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.db import connection

from translation.errors import BadInput

_SCHEMA_LOCK = int.from_bytes(b"stet-ddl")
_PATIENCE_SECONDS = 24 * 60 * 60


def direct_connection() -> Any:
    """To PostgreSQL, outside the pool, which would wait long and then not say what was wrong."""
    import psycopg

    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise BadInput(f"Cannot reach the PostgreSQL that DATABASE_URL names: {cause}.") from error


@contextmanager
def schema_lock() -> Iterator[None]:
    """Processes that start together take turns. A killed one loses the lock with its connection."""
    if connection.vendor == "postgresql":
        with direct_connection() as holder:
            holder.execute("SELECT pg_advisory_lock(%s)", [_SCHEMA_LOCK])
            yield
    else:
        # An empty database is a file lock that works on every system.
        path = settings.STET_HOME / "schema.lock"
        with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            yield
