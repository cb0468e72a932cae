"""Backing up the whole studio, on request or before something risky, and restoring it."""

from pathlib import Path

from django.apps import apps as todays_apps
from django.apps.registry import Apps
from django.conf import settings
from django.db import OperationalError
from django.utils import timezone

from agents.models import Presence, Step
from studio.archives import files, overwriting, schema
from studio.archives.container import MISSHAPEN, Archive, Damaged, Manifest
from translation.errors import BadInput, Conflict
from translation.services.recall import forget


def automatic_folder() -> Path:
    return Path(settings.STET_HOME) / "backups"


def automatic_backups() -> list[Path]:
    """By the whole form of their names, since people keep backups of their own there too."""
    time = "-".join("[0-9]" * digits for digits in (8, 6, 6))
    return sorted(automatic_folder().glob(f"before-*-{time}.stet"))


def back_up(path: Path, apps: Apps = todays_apps) -> Manifest:
    overwriting.check_backup(path)
    with files.replacing(path) as file:
        return schema.dump(file, "studio", apps)


def back_up_before(occasion: str, apps: Apps = todays_apps) -> Path:
    path = automatic_folder() / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.stet"
    back_up(path, apps)
    return path


def holds_data(apps: Apps = todays_apps) -> bool:
    """A studio that has only been started has its owner, and nothing to lose."""
    works, uploads, people = (
        apps.get_model("translation", name)._base_manager for name in ("Work", "Upload", "Person")
    )
    return any(rows.exists() for rows in (works, uploads, people.filter(is_superuser=False)))


def restore(archive: Archive, *, replace: bool = False) -> Path | None:
    """All or nothing. Returns the backup of what was replaced, if anything was."""
    if archive.manifest.kind != "studio":
        raise BadInput("This archive holds one work, not a studio. Add it with import_work.")
    try:
        with schema.up_to_date(archive) as current:
            kept = _make_way(replace) if holds_data() else None
            try:
                schema.load(current, todays_apps)
            except BadInput:
                if kept:
                    kept.unlink()
                raise
    except (OperationalError, OSError) as error:
        raise BadInput(f"Nothing was restored: {error}.") from error
    except MISSHAPEN as error:
        raise Damaged(type(error).__name__) from error
    forget()
    return kept


def _make_way(replace: bool) -> Path:
    if not replace:
        raise Conflict(
            "This studio already holds data, so nothing was restored. Restore into an empty "
            "studio, or add --replace, which first backs up what is here."
        )
    # A reply in flight would be stored under whichever restored call has the same id, and a web
    # process would go on showing what it remembers.
    leased = Step.objects.filter(lease_until__gt=timezone.now())
    if Presence.of_all_processes().exists() or leased.exists():
        raise Conflict(
            "This studio is running, or was a few seconds ago, so nothing was restored. "
            "Stop the studio and its workers, and try again."
        )
    return back_up_before("restore")
