"""New versions that need no model: gaps filled by a person, and cues respelled from locks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from review.services.lock_notes import flag_old_spellings
from review.services.succession import hand_down
from translation.errors import BadInput, Conflict
from translation.models import Person, Version
from translation.screenplay.rows import Row, is_blank, with_words
from translation.screenplay.spelling import is_studio_owned
from translation.services.locks import current_spelling
from translation.services.versions import begin_version, freeze, version_rows


def fillable_gaps(version: Version) -> list[Row]:
    """The gaps that take a person's words. A gap in a cue or heading waits for its lock."""
    language = version.translation.work.language
    gaps = (row for row in version_rows(version) if not row.target)
    return [row for row in gaps if not is_studio_owned(row.source, language)]


def fill_gaps(parent: Version, words: Mapping[int, str], person: Person) -> Version:
    filled = {
        row.key: replace(row, target=with_words(row.source, words[row.key]), note="")
        for row in fillable_gaps(parent)
        if not is_blank(words.get(row.key, ""))
    }
    if not filled:
        raise BadInput("Write the translation of at least one gap.")
    old = version_rows(parent)
    new = [filled.get(row.key, row) for row in old]
    return _amend(parent, old, new, Version.Origin.EDIT, person)


def count_misspelled(version: Version, rows: Sequence[Row]) -> int:
    """How many cues, headings and titles the locks would now spell differently."""
    spelling = current_spelling(version.translation)
    return sum(spelling.respell(row).target != row.target for row in rows)


def respell(parent: Version, person: Person) -> Version:
    old = version_rows(parent)
    new = list(map(current_spelling(parent.translation).respell, old))
    if new == old:
        raise Conflict("Every cue and heading already follows the locks.")
    return _amend(parent, old, new, Version.Origin.LOCK_CHANGE, person)


@transaction.atomic
def _amend(
    parent: Version, old: list[Row], new: list[Row], origin: Version.Origin, person: Person
) -> Version:
    child = begin_version(parent.seat, parent.draft, origin, parent=parent, person=person)
    freeze(child, new, replaces=parent.pk)
    hand_down(parent, child, old, new, {})
    flag_old_spellings(child)
    return child
