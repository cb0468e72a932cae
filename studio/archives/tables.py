"""Rows between a database and their plain form, which is the same for SQLite and PostgreSQL."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DataError,
    IntegrityError,
    connection,
    connections,
    transaction,
)
from django.db.models import Field, Model, QuerySet

from studio.archives.container import Damaged, Row

Table = type[Model]

_AS_TEXT = ("DateTimeField", "DateField", "DecimalField", "UUIDField")
_REFUSED = (DataError, IntegrityError, OverflowError, TypeError, ValidationError, ValueError)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query sees the database as the first did, and no writer is kept waiting."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        # Not `atomic`, which on either database takes the writers' turn.
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    with ExitStack() as ending:

        def closed_at_the_end(execute: Callable[..., Any], *query: Any) -> Any:
            # A reader left half way would hold the connection to this moment, past any rollback.
            ending.callback(query[-1]["cursor"].close)
            return execute(*query)

        ending.callback(connection.rollback)
        with connection.execute_wrapper(closed_at_the_end):
            yield


def read(rows: QuerySet[Any]) -> Iterator[Row]:
    kinds = {field.attname: field.get_internal_type() for field in _fields(rows.model)}
    binary = [name for name, kind in kinds.items() if kind == "BinaryField"]
    textual = [name for name, kind in kinds.items() if kind in _AS_TEXT]
    for row in rows.order_by("pk").values(*kinds).iterator(1 if binary else 200):
        row.update(
            {name: b64encode(row[name]).decode() for name in binary if row[name] is not None}
        )
        # Not Django's serializers, which round times to the millisecond.
        row.update({name: str(row[name]) for name in textual if row[name] is not None})
        yield row


def insert(table: Table, rows: Iterable[Row]) -> None:
    """Write rows exactly as they are, which `bulk_create` would not: it sets times anew."""
    fields, quoted = _fields(table), connection.ops.quote_name
    stored = {field.attname: _storing(field) for field in fields}
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))

    def values(row: Row) -> list[Any]:
        if row.keys() != stored.keys():
            raise Damaged(table._meta.label_lower)
        return [None if row[name] is None else store(row[name]) for name, store in stored.items()]

    try:
        with connection.cursor() as cursor:
            statement = f"INSERT INTO {quoted(table._meta.db_table)} ({columns}) VALUES ({slots})"
            cursor.executemany(statement, (values(row) for row in rows))  # type: ignore[arg-type]
    except _REFUSED as error:
        raise Damaged(f"{table._meta.label_lower}: {str(error).splitlines()[0]}") from error


def _storing(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    database = connections[DEFAULT_DB_ALIAS]
    if field.get_internal_type() == "BinaryField":
        return lambda text: b64decode(text, validate=True)
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _fields(table: Table) -> "list[Field[Any, Any]]":
    return list(table._meta.concrete_fields)


def empty(tables: Iterable[Table]) -> None:
    names = [table._meta.db_table for table in tables]
    # Restarting the counters here is what makes PostgreSQL undo `count_on` in a rollback.
    connection.ops.execute_sql_flush(
        connection.ops.sql_flush(no_style(), names, reset_sequences=True)
    )


def count_on(tables: Iterable[Table]) -> None:
    """After rows were written with their own ids, have new rows get higher ones."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables)):
            cursor.execute(statement)


def check_references() -> None:
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise Damaged(str(error).splitlines()[0]) from error


@transaction.atomic
def reserve_ids(table: Table, count: int) -> list[int]:
    """Ids in rising order that no other row has had or will be given."""
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [name, count],
            )
            return sorted(pk for (pk,) in cursor.fetchall())
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [name])
        (last,) = cursor.fetchone()
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last + count])
        return list(range(last + 1, last + count + 1))
