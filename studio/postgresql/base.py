"""Django's PostgreSQL backend, with the two habits of our SQLite that the services rely on.

Transactions take turns, as they do with SQLite's IMMEDIATE. A service may then check and write
with no lock of its own, no two can deadlock, and ids are committed in order. Reading never waits.

Text with a NUL in it can be stored. PostgreSQL refuses that character, so it is left out.
"""

import json
import re
from contextlib import ExitStack
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb
from psycopg.types.string import StrDumperUnknown

from translation.precedence import going_first

# The time limit ends the turn of a process whose machine has frozen or dropped off the network.
_TAKE_TURN = (
    "SET LOCAL idle_in_transaction_session_timeout = '2min'; "
    f"SELECT pg_advisory_xact_lock({int.from_bytes(b'stet-one')})"
)
# An escaped backslash is matched too, so that the `u0000` after one is left alone.
_ESCAPED_NUL = re.compile(r"(\\\\)|\\u0000")


class _Text(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\x00", ""))


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: Any) -> Any:
        def dumps(data: Any) -> bytes:
            text = json.dumps(data, cls=encoder, ensure_ascii=False)
            return _ESCAPED_NUL.sub(r"\1", text).encode(errors="replace")

        return Jsonb(value, dumps)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._precedence = ExitStack()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """After a restart, the pool's own check would pause longer for each dead connection."""
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except psycopg.OperationalError:
                pool.putconn(connection)
                pool.check()
                connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, _Text)
        return connection

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        self._precedence.close()
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit:
            try:
                with self.cursor() as cursor:
                    cursor.execute(_TAKE_TURN)
            except BaseException:
                # `atomic` has not begun, so nothing else would end this transaction.
                self.close()
                raise
            # Every process's writers now wait for this thread, so the steps beside it give way.
            self._precedence.enter_context(going_first())

    def close(self) -> None:
        self._precedence.close()
        super().close()
