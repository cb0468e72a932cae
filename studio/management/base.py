"""What the commands share: exit codes, errors without tracebacks, and a ready database."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from translation.errors import BadInput, Conflict
from translation.formats.readers import file_bytes, read_screenplay
from translation.screenplay.model import Screenplay

DONE, FAILED, BAD_INPUT, WAITING = 0, 1, 2, 3
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class StetCommand(BaseCommand):
    requires_system_checks: list[str] = []
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        self.stderr.style_func = None
        try:
            if self.needs_database:
                from studio.database import schema_lock
                from studio.first_start import create_tables_if_empty

                with schema_lock():
                    create_tables_if_empty()
                    _migrate()
            return super().execute(*args, **options)
        except (BadInput, Conflict) as error:
            self.stderr.write(str(error))
            sys.exit(BAD_INPUT)
        except Exception as error:
            from translation.services.outages import cause_of

            if getattr(error.__cause__, "sqlite_errorname", "") in _DAMAGED:
                self.stderr.write(
                    f"The database in {settings.STET_HOME} is damaged: {error}. Keep that folder, "
                    "and restore your latest backup into a new STET_HOME."
                )
                sys.exit(BAD_INPUT)
            if not (cause := cause_of(error)):
                raise
            self.stderr.write(cause)
            sys.exit(FAILED)

    def add_reading_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--language", default="", help="the script's language, if misdetected")
        parser.add_argument("--prose", action="store_true", help="read paragraphs as action")
        parser.add_argument(
            "--override",
            default="",
            metavar="REASON",
            help="go on although the tone-mark check fails, for this reason",
        )

    def read_script(self, path: Path, options: dict[str, Any]) -> tuple[Screenplay, bytes]:
        """A file as it is understood, and as it is."""
        data = file_bytes(path)
        script = read_screenplay(
            data, path.name, language=options["language"], prose=options["prose"]
        )
        stops = [check.message for check in script.checks if check.stops]
        if stops and not options["override"].strip():
            raise BadInput(f"{' '.join(stops)} To go on anyway, add --override REASON.")
        return script, data

    def warn(self, warnings: list[str]) -> None:
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}")


def doubts(script: Screenplay) -> list[str]:
    """The reader's warnings, and what each failed intake check found."""
    failed = [check.message for check in script.checks if check.status == "failed"]
    return list(dict.fromkeys([*script.warnings, *failed]))


def output_folder(path: Path) -> str:
    """Make the folder now, so that a bad one is refused before anything is spent."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {path}: {error.strerror}.") from error
    return str(path.resolve())


def write_file(path: Path, data: bytes) -> None:
    """Write beside the file and rename, so that a failure never leaves half of one."""
    partial = path.with_name(f".{path.name}.partial")
    output_folder(path.parent)
    try:
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error


def _migrate() -> None:
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        raise BadInput(
            "A newer release of Stet has migrated this database. Upgrade Stet, or restore the "
            "backup from before that migration into an empty studio."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0)
