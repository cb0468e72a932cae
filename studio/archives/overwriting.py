"""An archive takes the place only of an earlier one of the same studio or work.

A file may be the only copy of a deleted work, or the backup that someone meant to restore.
"""

from pathlib import Path
from typing import NamedTuple

from studio.archives import files
from studio.archives.container import Archive, Kind
from studio.archives.rules import PEOPLE
from translation.errors import BadInput
from translation.models import Person, Work


class _Earlier(NamedTuple):
    kind: Kind
    titles: dict[str, str]
    """By the time that each work was made, which outlasts its id."""
    usernames: set[str]

    def __str__(self) -> str:
        if self.kind == "studio":
            return "a backup of a whole studio"
        return f"the archive of “{', '.join(self.titles.values())}”"


def check_backup(path: Path) -> None:
    if not (earlier := _read(path)):
        return
    if earlier.kind != "studio":
        raise _refusal(path, earlier)
    works = set(map(str, Work.objects.values_list("created_at", flat=True)))
    people = set(Person.objects.values_list("username", flat=True))
    if earlier.titles and not (works & earlier.titles.keys() or people & earlier.usernames):
        raise _refusal(path, "the backup of another studio, whose works are not in this one")


def check_export(path: Path, work: Work) -> None:
    earlier = _read(path)
    if earlier and (earlier.kind != "work" or str(work.created_at) not in earlier.titles):
        raise _refusal(path, earlier)


def _read(path: Path) -> _Earlier | None:
    """Nothing, if there is no file or no telling what it holds."""
    try:
        with files.opened(path) as file:
            archive = Archive(file)
            works = archive.rows("translation.work")
            titles = {str(row.get("created_at")): str(row.get("title")) for row in works}
            usernames = {str(row.get("username")) for row in archive.rows(PEOPLE)}
    except BadInput:
        return None
    return _Earlier(archive.manifest.kind, titles, usernames)


def _refusal(path: Path, what: object) -> BadInput:
    return BadInput(f"{path} is {what}, so it was left as it is. Choose another name.")
