"""Working copies: a person's edits, laid over whichever version is current.

An edit keeps the wording that it replaced. If the current version still has that wording, the
edit applies, and if not, it is a conflict. So nothing has to be rebased when a version lands.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from translation.errors import Conflict
from translation.models import Edit, Person, Translation, Version
from translation.screenplay.model import passages
from translation.screenplay.rows import Row, Wording, hosts
from translation.screenplay.wordings import contents, row_content, with_wordings
from translation.services.keys import new_keys
from translation.services.versions import version_rows
from translation.signals import announce


class Change(NamedTuple):
    """All the wordings of one row, before and after a person's edits."""

    base: tuple[Wording, ...]
    mine: tuple[Wording, ...]


_CHANGE = TypeAdapter(Change)


@dataclass
class WorkingCopy:
    version: Version
    person: Person
    edits: Sequence[Edit]
    rows: list[Row]
    """The version with every edit that applies."""
    changed: set[int] = field(default_factory=set)
    conflicts: dict[int, Change] = field(default_factory=dict)
    """By row. A new draft may have removed the row altogether."""

    @property
    def can_undo(self) -> bool:
        return any(not edit.undone for edit in self.edits)

    @property
    def can_redo(self) -> bool:
        return any(edit.undone for edit in self.edits)

    @property
    def is_clean(self) -> bool:
        return not (self.changed or self.conflicts)

    @property
    def state(self) -> list[tuple[object, ...]]:
        """Differs whenever its edits do."""
        return [(edit.pk, edit.saved_at, edit.undone) for edit in self.edits]


def current_version(translation: Translation) -> Version:
    if translation.current is None:
        raise Conflict(_("There is no written version yet."))
    # Django would otherwise fetch the translation and its work again.
    translation.current.translation = translation
    return translation.current


def copy_of(translation: Translation, person: Person) -> WorkingCopy:
    edits = list(translation.edits.filter(person=person))
    return _laid_over(current_version(translation), person, edits)


def others_copies(translation: Translation, person: Person | None) -> list[WorkingCopy]:
    """What the other members have typed and not saved."""
    members = Q(person__in=translation.work.memberships.values("person"))
    edits = translation.edits.filter(members | Q(person__is_superuser=True), undone=False)
    by_person: dict[Person, list[Edit]] = {}
    for edit in edits.exclude(person=person).prefetch_related("person"):
        by_person.setdefault(edit.person, []).append(edit)
    copies = (_laid_over(current_version(translation), *each) for each in by_person.items())
    return [copy for copy in copies if not copy.is_clean]


def _laid_over(version: Version, person: Person, edits: Sequence[Edit]) -> WorkingCopy:
    latest: dict[int, Any] = {
        int(key): change for e in edits if not e.undone for key, change in e.changes.items()
    }
    copy = WorkingCopy(version, person, edits, version_rows(version))
    positions = {row.key: n for n, row in enumerate(copy.rows) if row.key in latest}
    for key, stored in latest.items():
        change = _CHANGE.validate_python(stored)
        if change.mine == change.base:
            continue
        base, mine = contents(change.base), contents(change.mine)
        row = copy.rows[positions[key]] if key in positions else None
        if row and row_content(row) in (base, mine):
            if (merged := with_wordings(row, change.mine)) != row:
                copy.rows[positions[key]] = merged
                copy.changed.add(key)
        elif mine != base:
            copy.conflicts[key] = change
    return copy


def held_copy(translation: Translation, person: Person) -> WorkingCopy:
    """A copy that stays as it is, on the same version, until the transaction ends."""
    translation.refresh_from_db(from_queryset=Translation.objects.select_for_update())
    return copy_of(translation, person)


def check_settled(copy: WorkingCopy, *keys: int) -> None:
    """Another edit of a row that has a conflict would take the place of the one in question."""
    if not copy.conflicts.keys().isdisjoint(keys):
        raise Conflict(_("An earlier edit of this line has a conflict. Settle it in the margin."))


def record_rows(copy: WorkingCopy, rows: Iterable[Row], *, sitting: str = "") -> None:
    """Make these rows one step of a held copy."""
    new = {row.key: row for row in rows}
    changes = {}
    for old in (row for row in version_rows(copy.version) if row.key in new):
        # Words that are typed back as they were are not thereby made a person's.
        back = sitting and row_content(new[old.key]) == row_content(old)
        changes[old.key] = Change(old.wordings, (old if back else new[old.key]).wordings)
    record(copy, changes, sitting=sitting)


def record(copy: WorkingCopy, changes: dict[int, Change], *, sitting: str = "") -> None:
    translation = copy.version.translation
    translation.edits.filter(person=copy.person, undone=True).delete()
    changes = _within_speeches(copy.rows, _with_own_keys(copy, changes))
    stored = {str(key): _CHANGE.dump_python(each, mode="json") for key, each in changes.items()}
    last = next((edit for edit in reversed(copy.edits) if not edit.undone), None)
    if not (sitting and last and last.sitting == sitting):
        last = Edit(translation=translation, person=copy.person, sitting=sitting, changes={})
    last.changes |= stored
    last.save()
    announce(translation.work_id, translation.pk)


def _with_own_keys(copy: WorkingCopy, changes: dict[int, Change]) -> dict[int, Change]:
    """Rows merge one by one, so a block that comes from another row cannot keep its key."""
    if all(len(change.mine) < 2 for change in changes.values()):
        return changes
    owners = [hosts(rows) for rows in (copy.rows, version_rows(copy.version))]

    def own(row: int, wording: Wording) -> Wording:
        if all(wording.key not in each or each[wording.key].key == row for each in owners):
            return wording
        key = new_keys(copy.version.translation.work_id, 1)[0]
        return replace(wording, key=key, block=wording.block and replace(wording.block, key=key))

    return {
        row: change._replace(mine=tuple(own(row, each) for each in change.mine))
        for row, change in changes.items()
    }


def _within_speeches(rows: Sequence[Row], changes: dict[int, Change]) -> dict[int, Change]:
    """An older wording may have been moved beside a line that a new draft gave to someone else."""
    if not any(w.place and w.key == key for key, change in changes.items() for w in change.mine):
        return changes
    speeches = {b.key: each[0].key for each in passages(r.source for r in rows) for b in each}

    def placed(row: int, wording: Wording) -> Wording:
        astray = wording.place and speeches.get(wording.place.host) != speeches.get(row)
        return replace(wording, place=None) if astray else wording

    return {
        row: change._replace(mine=tuple(placed(row, each) for each in change.mine))
        for row, change in changes.items()
    }


def retire_absorbed(version: Version) -> None:
    """Drop the edits that a new current version has too, or they would return if it changed."""
    edits = list(version.translation.edits.all())
    rows = {row.key: row for row in version_rows(version)} if edits else {}
    latest = {
        (edit.person_id, key): change
        for edit in edits
        if not edit.undone
        for key, change in edit.changes.items()
    }
    absorbed = set()
    for (person, key), stored in latest.items():
        base, mine = map(contents, _CHANGE.validate_python(stored))
        if int(key) in rows and base != mine == row_content(rows[int(key)]):
            absorbed.add((person, key))
    for edit in edits:
        left = {key: c for key, c in edit.changes.items() if (edit.person_id, key) not in absorbed}
        if not left:
            edit.delete()
        elif left != edit.changes:
            edit.changes = left
            edit.save()


@transaction.atomic
def settle_conflict(translation: Translation, person: Person, key: int, *, keep: bool) -> None:
    """Keep one's own wording of a row over the version's, or give it up."""
    copy = held_copy(translation, person)
    if key not in copy.conflicts:
        raise Conflict(_("This conflict is already settled."))
    theirs = next((row.wordings for row in copy.rows if row.key == key), ())
    if keep and not theirs:
        raise Conflict(_("The new draft no longer has this line."))
    record(copy, {key: Change(theirs, copy.conflicts[key].mine if keep else theirs)})


@transaction.atomic
def undo(translation: Translation, person: Person, *, again: bool = False) -> int:
    """Take back the last step or, with `again`, redo it. Returns a row that it changed."""
    edits = translation.edits.filter(person=person, undone=again)
    edit = edits.first() if again else edits.last()
    if edit is None:
        raise Conflict(_("There is nothing to redo.") if again else _("There is nothing to undo."))
    edit.undone = not again
    edit.save()
    announce(translation.work_id, translation.pk)
    return int(next(iter(edit.changes)))


@transaction.atomic
def discard(translation: Translation, person: Person) -> None:
    """Give up every edit, as one more step that can be undone."""
    copy = held_copy(translation, person)
    if copy.is_clean:
        raise Conflict(_("You have no unsaved edits."))
    theirs = {row.key: row.wordings for row in version_rows(copy.version)}
    keys = (*copy.changed, *copy.conflicts)
    record(copy, {key: Change(theirs.get(key, ()), theirs.get(key, ())) for key in keys})
