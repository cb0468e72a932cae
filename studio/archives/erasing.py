"""Deleting a work from every place where the studio itself has put its text."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.apps import apps as todays_apps
from django.apps.registry import Apps
from django.db import OperationalError, transaction

from studio import accounts
from studio.archives import files, schema
from studio.archives.backups import automatic_backups, automatic_folder
from studio.archives.container import Archive
from translation.errors import BadInput
from translation.models import Work
from translation.services.works import delete_work


@dataclass(frozen=True)
class Remains:
    """What could not be cleared. The work itself is gone in any case."""

    in_database_files: bool
    backups: list[Path]


def erase(work: Work) -> Remains:
    identity = (work.pk, work.created_at)
    _withdraw_glossary(todays_apps, work.pk)
    memberships = list(work.memberships.select_related("person"))
    overwritten = delete_work(work)
    for membership in memberships:
        accounts.remove(membership)
    backups = []
    for path in automatic_backups():
        try:
            _erase_from(path, *identity)
        except (BadInput, OperationalError):
            backups.append(path)
    # What a killed backup left cannot be opened, so nobody could say what it holds.
    backups += automatic_folder().glob(f"*{files.PARTIAL}")
    return Remains(not overwritten, backups)


@transaction.atomic
def _withdraw_glossary(apps: Apps, work_id: int) -> None:
    """Other works' steps pinned the whole master glossary, and not just the terms they used."""
    locks = apps.get_model("translation", "Lock")._base_manager.filter(translation__work=work_id)
    sources = set(locks.values_list("source", flat=True))
    steps = apps.get_model("agents", "Step")._base_manager.filter(kind="names")
    for step in steps.select_for_update():
        pinned = step.inputs.get("precedents", [])
        if (left := [term for term in pinned if term["source"] not in sources]) != pinned:
            steps.filter(pk=step.pk).update(inputs={**step.inputs, "precedents": left})


def _erase_from(path: Path, work_id: int, created_at: datetime) -> None:
    """The backup stays at its own migration, so that the release which it is for can open it."""
    with files.opened(path) as file:
        works = list(Archive(file).rows("translation.work"))
    # After a restore over other data, one id can have belonged to two works.
    if (work_id, str(created_at)) not in {(row["id"], row["created_at"]) for row in works}:
        return
    with files.replacing(path) as rewritten, files.opened(path) as file:
        archive = Archive(file)
        with schema.staged(archive) as apps:
            _withdraw_glossary(apps, work_id)
            apps.get_model("translation", "Work")._base_manager.filter(pk=work_id).delete()
            schema.dump(rewritten, "studio", apps, archive.manifest.created_at)
