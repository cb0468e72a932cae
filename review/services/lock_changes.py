"""Carrying changed locks through a finished text. What replacement cannot fix becomes a note."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from review.anchoring import Range
from review.models import Note
from review.services.notes import Author, Remark, store_note
from review.services.threads import threads_on
from translation.models import Translation, Version
from translation.screenplay.relocking import Unfixed, relock
from translation.screenplay.rows import Row
from translation.services.standards import Standards, locks_changed_since

STUDIO = Author("Locks", Note.STUDIO)


@dataclass(frozen=True)
class LockChange:
    before: Sequence[Row]
    after: Sequence[Row]
    unfixed: dict[int, tuple[Unfixed, ...]]
    standards: Standards

    @property
    def changed_keys(self) -> list[int]:
        pairs = zip(self.before, self.after, strict=True)
        return [old.key for old, new in pairs if old.target != new.target]

    @property
    def affected(self) -> int:
        return len({*self.changed_keys, *self.unfixed})


def plan_lock_change(translation: Translation, rows: Sequence[Row], since: int) -> LockChange:
    """What today's locks would do to a text that followed them at revision `since`."""
    standards = Standards.of(translation)
    spelling = standards.spelling
    changed = locks_changed_since(translation, since)
    terms = [term for term in standards.terms if term.id in changed]
    others = [term for term in standards.terms if term.id not in changed]
    pair = (spelling.source, spelling.target)
    relocked = relock(rows, terms, *pair, unchanged=others) if terms else ()
    lines = {line.key: line for line in relocked}
    after = [
        replace(row, target=lines[row.key].after) if row.key in lines else spelling.respell(row)
        for row in rows
    ]
    unfixed = {key: line.unfixed for key, line in lines.items() if line.unfixed}
    return LockChange(rows, after, unfixed, standards)


def note_unfixed(version: Version, change: LockChange) -> None:
    """Note each place once: one that came down from the parent, open or settled, stands."""
    noted = {
        (thread.anchor.range, thread.note.lock_id)
        for thread in threads_on(version)
        if thread.is_open or thread.is_settled
    }
    locks = version.translation.locks.in_bulk()
    for row in change.after:
        for place in change.unfixed.get(row.key, ()):
            where = Range(row.key, place.start, row.key, place.start + len(place.quote))
            if (where, place.lock_id) not in noted:
                remark = Remark(place.quote, place.reason, Note.Kind.SUSPECT)
                store_note(version, row.section, remark, where, STUDIO, lock=locks[place.lock_id])
