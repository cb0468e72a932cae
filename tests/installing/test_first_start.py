"""A new studio's tables are made from the models, and must be those that migrating gives."""

import sqlite3
from contextlib import closing

from tests.processes import Stet


def contents(stet):
    """Names of indexes and the order of columns depend on history, and mean nothing."""
    with closing(sqlite3.connect(stet.folder / "home/stet.sqlite3")) as database:

        def rows(query):
            return database.execute(query).fetchall()

        def described(table, sql):
            indexes = [
                (unique, partial, [name for *_, name in rows(f"PRAGMA index_info('{index}')")])
                for _, index, unique, _, partial in rows(f"PRAGMA index_list({table})")
            ]
            return {
                "columns": sorted(row[1:] for row in rows(f"PRAGMA table_info({table})")),
                "keys": sorted(row[2:] for row in rows(f"PRAGMA foreign_key_list({table})")),
                "indexes": sorted(indexes),
                "checks": sql.count("CHECK"),
                "rows": rows(f"SELECT count(*) FROM {table}"),
            }

        tables = rows("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        return {
            "others": rows("SELECT sql FROM sqlite_master WHERE type IN ('trigger', 'view')"),
            "applied": sorted(rows("SELECT app, name FROM django_migrations")),
            **{name: described(name, sql) for name, sql in tables if name != "sqlite_sequence"},
        }


def test_a_new_database_is_the_same_as_a_migrated_one(tmp_path_factory):
    new, migrated = (Stet(tmp_path_factory.mktemp(name)) for name in ("new", "migrated"))
    new.run("requests")
    migrated.run("migrate")
    assert "translation_version" in contents(new)
    assert contents(new) == contents(migrated)
