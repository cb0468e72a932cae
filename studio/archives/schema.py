"""A whole database as an archive and back, at whatever migration either stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO

from django.apps import apps as todays_apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from studio.archives import container, tables
from studio.archives.container import NEWER, Archive, Damaged, Kind, Manifest
from studio.archives.key_order import sort_as_postgresql
from studio.archives.rules import LEFT_OUT, MADE_BY_MIGRATE
from translation.errors import BadInput


def applied() -> set[str]:
    return {f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations()}


def known() -> set[str]:
    return {f"{app}.{name}" for app, name in MigrationLoader(None).graph.nodes}


def tables_of(apps: Apps) -> dict[str, tables.Table]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models}


def _kept(apps: Apps) -> dict[str, tables.Table]:
    return {label: table for label, table in tables_of(apps).items() if label not in LEFT_OUT}


def dump(file: IO[bytes], kind: Kind, apps: Apps, as_of: datetime | None = None) -> Manifest:
    """`apps` are the models as the database has them now."""
    with tables.snapshot():
        rows = {name: tables.read(each._base_manager.all()) for name, each in _kept(apps).items()}
        return container.write(file, kind, applied(), rows, as_of)


@transaction.atomic
def load(archive: Archive, apps: Apps) -> None:
    """Put the archive's rows in the place of all that the database holds."""
    kept = _kept(apps)
    if strange := archive.manifest.tables.keys() - tables_of(apps).keys():
        raise Damaged(min(strange))
    tables.empty(each for label, each in tables_of(apps).items() if label not in MADE_BY_MIGRATE)
    for label, table in kept.items():
        tables.insert(table, archive.rows(label))
    tables.check_references()
    tables.count_on(kept.values())


@contextmanager
def staged(archive: Archive) -> Iterator[Apps]:
    """For this thread, the database is a scratch one that holds the archive, as it was written.

    It takes the default's place because data migrations name no database.
    """
    wanted = set(archive.manifest.migrations)
    if wanted - known():
        raise BadInput(NEWER)
    # With no path, SQLite makes a file that has no name and goes when it is closed.
    scratch = {"ENGINE": "django.db.backends.sqlite3", "NAME": "file:"}
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: scratch})[DEFAULT_DB_ALIAS]
    try:
        executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
        graph = executor.loader.graph
        nodes = [node for node in graph.nodes if ".".join(node) in wanted]
        if not nodes or any(set(graph.forwards_plan(node)) - set(nodes) for node in nodes):
            raise Damaged("manifest.json")
        whole = executor.migration_plan(graph.leaf_nodes())
        apps = executor.migrate(nodes, [step for step in whole if str(step[0]) in wanted]).apps
        load(archive, apps)
        yield apps
    finally:
        connection.close()
        connections[DEFAULT_DB_ALIAS] = real


@contextmanager
def up_to_date(archive: Archive) -> Iterator[Archive]:
    """The archive as this release would have written it, by the migrations that a database gets."""
    for_postgresql = connection.vendor == "postgresql"
    if set(archive.manifest.migrations) == known() and not for_postgresql:
        yield archive
        return
    with TemporaryFile(dir=settings.STET_HOME) as file:
        with staged(archive):
            executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
            state = executor.migrate(executor.loader.graph.leaf_nodes())
            if for_postgresql:
                sort_as_postgresql()
            dump(file, archive.manifest.kind, state.apps)
        yield Archive(file)


def todays_tables() -> dict[str, tables.Table]:
    return tables_of(todays_apps)
