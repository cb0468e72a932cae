"""When a lock's spelling changes, the lines that still have the old one become notes."""

import re
from collections.abc import Iterator, Sequence

from django.db import transaction

from review.anchoring import Range
from review.models import Note, NoteEvent
from review.services.notes import Author, Remark, record, store_note
from review.services.threads import threads_on
from translation.languages.terms import find_term, fold
from translation.models import Lock, Version
from translation.screenplay.rows import Row
from translation.screenplay.spelling import is_studio_owned
from translation.services.versions import version_rows

STUDIO = Author("Locks", Note.STUDIO)


@transaction.atomic
def flag_old_spellings(version: Version) -> None:
    """Bring a version's notes about locks up to date. Running it again changes nothing."""
    language = version.translation.language
    locks = version.translation.locks.filter(events__action="edited").distinct()
    if not locks:
        return
    rows = version_rows(version)
    threads = [thread for thread in threads_on(version) if thread.note.lock_id]
    for lock in locks.prefetch_related("events"):
        comment = f"“{lock.source}” is now locked as “{lock.target}”."
        former = {
            event.target
            for event in lock.events.all()
            if lock.term.binding and event.target
            if fold(event.target, language) != fold(lock.target, language)
        }
        stale = {row.key: (row, match) for row, match in _stale(version, rows, lock, former)}
        for thread in threads:
            if thread.note.lock_id != lock.pk:
                continue
            still_true = thread.anchor.start_key in stale and thread.note.comment == comment
            if still_true and (thread.is_open or thread.is_settled):
                del stale[thread.anchor.start_key or 0]
            elif thread.is_open:
                reason = "The lock or the line has changed since."
                record(version, thread.note, NoteEvent.Action.RESOLVE, STUDIO, reason)
        for key, (row, match) in stale.items():
            remark = Remark(match[0], comment, Note.Kind.SUSPECT)
            where = Range(key, match.start(), key, match.end())
            store_note(version, row.section, remark, where, STUDIO, lock=lock)


def _stale(
    version: Version, rows: Sequence[Row], lock: Lock, former: set[str]
) -> Iterator[tuple[Row, re.Match[str]]]:
    source, target = version.translation.work.language, version.translation.language
    for row in rows:
        if not row.target or not find_term(row.source.text, lock.source, source):
            continue
        # The old spelling may be a part of the new one: 민 in 민 선생.
        current = find_term(row.target.text, lock.target, target)
        for spelling in sorted(former):
            match = find_term(row.target.text, spelling, target)
            inside = (
                match
                and current
                and current.start() <= match.start() < match.end() <= current.end()
            )
            if match and not inside and not is_studio_owned(row.source, source):
                yield row, match
                break
