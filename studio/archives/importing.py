"""Adding an archived work to a studio. It never changes a work or a person that is there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import SEEK_END
from typing import IO, Any
from uuid import uuid4

from django.db import OperationalError, transaction

from agents.models import Run, Step
from studio import accounts
from studio.archives import limits, schema, tables
from studio.archives.container import MISSHAPEN, Archive, Damaged, Row
from studio.archives.references import renumber
from studio.archives.rules import MEMBERS, PATHS_TO_WORK, PEOPLE
from translation.errors import BadInput
from translation.languages import get_language
from translation.models import Examination, Person, Upload, Work
from translation.phrases import phrase
from translation.screenplay.text import one_line
from translation.services.standards import Standards

PAUSED = phrase("This run was under way when its work was exported. Resume it to go on here.")
LARGEST_ID = 2**40

_WORK, _VERSION = "translation.work", "translation.version"
_IMPORTED = [label for label in PATHS_TO_WORK if label != MEMBERS]

Ids = dict[str, dict[int, int]]
"""By table, the id here of each id in the archive."""


@dataclass(frozen=True)
class Imported:
    work: Work
    members: list[tuple[str, str]]
    """The name and role of those who were members there, and have not been made members here."""
    paused: int


def import_work(file: IO[bytes]) -> Imported:
    """All or nothing."""
    limits.check_size(file.seek(0, SEEK_END))
    archive = Archive(file)
    if archive.manifest.kind != "work":
        raise BadInput(phrase("This archive is a backup of a whole studio. Open it with restore."))
    limits.check_contents(archive)
    try:
        with schema.up_to_date(archive) as current:
            # Read before the transaction, which on SQLite keeps every other writer waiting.
            old = {label: _ids_in(current, label) for label in _IMPORTED}
            with transaction.atomic():
                return _add(current, old)
    except (OperationalError, OSError) as error:
        raise BadInput(phrase("Nothing was imported: {cause}", cause=error)) from error
    except MISSHAPEN as error:
        raise Damaged(type(error).__name__) from error


def _ids_in(archive: Archive, label: str) -> list[int]:
    ids = sorted(row["id"] for row in archive.rows(label))
    if not all(type(pk) is int and 0 < pk < LARGEST_ID for pk in ids):
        raise Damaged(label)
    return ids


def _add(archive: Archive, old: dict[str, list[int]]) -> Imported:
    if len(old[_WORK]) != 1 or not old["translation.draft"]:
        raise Damaged(_WORK)
    models = schema.todays_tables()
    (work_id,) = tables.reserve_ids(Work, 1)
    # In a studio that never had a work, ids can stay, and so review copies that are out come back.
    is_first = work_id == 1 and not Upload.objects.exists()
    ids: Ids = {PEOPLE: _people(archive)}
    for label, theirs in old.items():
        ours = theirs if is_first else [work_id] if label == _WORK else _fresh(label, theirs)
        ids[label] = dict(zip(theirs, ours, strict=True))
    for label in _IMPORTED:
        tables.insert(models[label], _renumbered(archive, label, ids))
    if is_first:
        tables.count_on(models[label] for label in _IMPORTED)

    work = Work.objects.get(pk=ids[_WORK][old[_WORK][0]])
    get_language(work.language_code)
    _keep_gates_current(work, ids["translation.lock"])
    names = {row["id"]: one_line(row["name"]) for row in archive.rows(PEOPLE)}
    members = [(names[row["person_id"]], str(row["role"])) for row in archive.rows(MEMBERS)]
    return Imported(work, members, _pause_runs(work))


def _fresh(label: str, theirs: list[int]) -> list[int]:
    ours = tables.reserve_ids(schema.todays_tables()[label], len(theirs))
    # A review copy of a version that kept its id would be accepted, and name the wrong notes.
    if label == _VERSION and any(old == new for old, new in zip(theirs, ours, strict=True)):
        return _fresh(label, theirs)
    return ours


def _people(archive: Archive) -> dict[int, int]:
    """As in an invitation, a name that the studio knows is that same person."""
    ids: dict[int, int] = {}
    for row in archive.rows(PEOPLE):
        name, owner = one_line(row["name"])[:100], accounts.owner()
        if row["is_superuser"] and owner.pk not in ids.values():
            ids[row["id"]] = owner.pk
            continue
        known = Person.objects.filter(name=name, is_superuser=False).exclude(pk__in=ids.values())
        ids[row["id"]] = (known.first() or Person.objects.create_user(uuid4().hex, name=name)).pk
    return ids


def _renumbered(archive: Archive, label: str, ids: Ids) -> Iterator[Row]:
    """No id is let through as it is, so that nothing can point at a row of another work."""
    fields: Any = schema.todays_tables()[label]._meta.concrete_fields
    targets = {f.attname: f.related_model._meta.label_lower for f in fields if f.is_relation}
    for row in archive.rows(label):
        for name, target in {"id": label, **targets}.items():
            if row[name] is not None:
                if row[name] not in ids[target]:
                    raise Damaged(f"{label}.{name}")
                row[name] = ids[target][row[name]]
        if "work_id" in row and row["work_id"] is None:
            raise Damaged(label)
        renumber(label, row, lambda table, old: ids[table].get(old, 0))
        yield row


def _keep_gates_current(work: Work, locks: dict[int, int]) -> None:
    """The digest of what a version was held to takes in its locks' ids."""
    was = {new: old for old, new in locks.items()}
    for translation in work.translations.all():
        now = Standards.of(translation)
        then = replace(now, terms=tuple(replace(term, id=was[term.id]) for term in now.terms))
        current = Examination._base_manager.filter(
            version__translation=translation, standards=then.digest
        )
        current.update(standards=now.digest)


def _pause_runs(work: Work) -> int:
    """The run may still be going where it came from, and an import must spend nothing."""
    runs = Run.objects.filter(translation__work=work)
    runs.update(out_dir="", reserved_until=None)
    claimed = Step.objects.filter(run__in=runs, status__in=Step.CLAIMED)
    claimed.update(status=Step.Status.READY, claim=None, lease_until=None, reserved=0)
    return runs.filter(status=Run.Status.ACTIVE).update(status=Run.Status.PAUSED, message=PAUSED)
