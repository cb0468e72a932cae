"""Tidying the database's own files."""

from django.db import connection


def empty_log() -> bool:
    """Move SQLite's write-ahead log into the database. Returns False if a reader prevented it."""
    with connection.cursor() as cursor:
        is_busy, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def rewrite_files() -> bool:
    """Either database leaves deleted text in the unused parts of its pages."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            return empty_log()
        tables = map(connection.ops.quote_name, connection.introspection.django_table_names())
        # Every page would queue behind a table that is waiting for a long backup to end.
        cursor.execute("SET lock_timeout = '5s'")
        try:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
            # The planner's samples of the text, which ANALYZE has just replaced.
            cursor.execute("VACUUM FULL pg_statistic")
        finally:
            cursor.execute("RESET lock_timeout")
        return True
