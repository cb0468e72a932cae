"""Giving an empty database its tables, without replaying the history of how they came about."""

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def create_tables_if_empty() -> None:
    """Migrating takes seconds, and more with each release. A test holds both ways to one result."""
    if connection.introspection.table_names():
        return
    record = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        editor.create_model(record)
        for model in apps.get_models():
            editor.create_model(model)
        migrations = MigrationLoader(None).graph.nodes
        record.objects.bulk_create(record(app=app, name=name) for app, name in migrations)
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
