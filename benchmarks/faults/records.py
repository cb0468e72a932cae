"""Reading the studio's database with plain SQL, so that the checks share no code with Stet."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psycopg


class Records:
    def __init__(self, place: Path | str) -> None:
        """A SQLite file, or a PostgreSQL URL."""
        self.place = place

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        if isinstance(self.place, Path):
            with closing(sqlite3.connect(self.place, timeout=30, isolation_level=None)) as opened:
                yield opened
        else:
            with psycopg.connect(self.place, autocommit=True) as connected:
                yield connected

    def rows(self, query: str) -> list[Any]:
        with self._connection() as connection:
            cursor = connection.execute(query)
            return list(cursor.fetchall()) if cursor.description else []

    def column(self, query: str) -> list[Any]:
        return [row[0] for row in self.rows(query)]


UNREADABLE = (sqlite3.OperationalError, psycopg.OperationalError)


def decoded(value: Any) -> Any:
    """SQLite gives JSON as text, and times too."""
    return json.loads(value) if isinstance(value, str) else value


def moment(value: str | datetime) -> float:
    if isinstance(value, str):
        value = datetime.fromisoformat(value).replace(tzinfo=UTC)
    return value.timestamp()
