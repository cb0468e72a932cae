"""No migration touches a database before it is backed up."""

import sys
from collections.abc import Sequence
from typing import Any

from django.apps.registry import Apps
from django.core.management.base import CommandError

from studio.archives import schema
from studio.archives.backups import back_up_before, holds_data
from translation.errors import BadInput


def back_up_first(*, plan: Sequence[object], apps: Apps, **signal: Any) -> None:
    """Receives `pre_migrate`, whose `apps` are the models as the database still has them."""
    if not plan or "translation.work" not in schema.tables_of(apps) or not holds_data(apps):
        return
    try:
        path = back_up_before("migration", apps)
    except BadInput as error:
        message = f"The database must be backed up before it is migrated. {error}"
        raise CommandError(message, returncode=2) from error
    print(f"Backed up to {path} before migrating the database.", file=sys.stderr)
