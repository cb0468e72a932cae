"""Notes as they stand on one version."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import OuterRef, Q, QuerySet

from review.models import Anchor, Note, NoteEvent
from translation.models import Version
from translation.services.memos import memo, tally, turn_at


class Status(StrEnum):
    OPEN = "open"
    RESOLVED = "resolved"
    DISMISSED = "dismissed"
    FIXED = "fixed"
    STET = "stet"


_Action = NoteEvent.Action
_EFFECTS: dict[str, Status] = {
    _Action.RESOLVE: Status.RESOLVED,
    _Action.DISMISS: Status.DISMISSED,
    _Action.REOPEN: Status.OPEN,
    _Action.FIXED: Status.FIXED,
    _Action.KEPT: Status.STET,
}


def is_persons(note: Note, events: list[NoteEvent]) -> bool:
    """Whether a person wrote the note, or made it theirs by reopening it."""
    return bool(note.person_id) or any(e.person_id and e.action == _Action.REOPEN for e in events)


def status_of(note: Note, events: list[NoteEvent]) -> Status:
    """A person's note stays open until a person closes it, whatever a model says."""
    counted = [e for e in events if e.person_id] if is_persons(note, events) else events
    return next(
        (_EFFECTS[e.action] for e in reversed(counted) if e.action in _EFFECTS), Status.OPEN
    )


@dataclass
class Thread:
    note: Note
    anchor: Anchor
    events: list[NoteEvent] = field(default_factory=list)

    @property
    def status(self) -> Status:
        return status_of(self.note, self.events)

    @property
    def is_persons(self) -> bool:
        return is_persons(self.note, self.events)

    @property
    def is_touched(self) -> bool:
        """Whether a person has had any say in it."""
        return bool(self.note.person_id) or any(event.person_id for event in self.events)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def is_settled(self) -> bool:
        """Whether it was decided that the quoted text stays as it is."""
        return self.status in (Status.DISMISSED, Status.STET)


def threads_on(version: Version, *sections: int) -> list[Thread]:
    """A version's notes, all or those of some sections, in a fixed number of queries."""
    anchors = version.anchors.all()
    if sections:
        anchors = anchors.filter(section__in=sections)
    return threads_at(version, anchors)


def threads_at(version: Version, anchors: QuerySet[Anchor]) -> list[Thread]:
    anchors = anchors.select_related("note")
    threads = {anchor.note_id: Thread(anchor.note, anchor) for anchor in anchors}
    events = NoteEvent.objects.filter(version__in=version.lineage())
    for event in events.filter(note__in=anchors.values("note")):
        # A note made since the first query belongs to the next reading.
        if event.note_id in threads:
            threads[event.note_id].events.append(event)
    return list(threads.values())


@dataclass
class _Reading:
    """A version's threads, as of an anchor and an event.

    Both are only written in transactions, which take turns, so their ids are committed in order.
    """

    latest: tuple[int, int] = (0, 0)
    threads: list[Thread] = field(default_factory=list)


_LATEST = Version.objects.values_list(
    tally(Anchor.objects.filter(version=OuterRef("pk")), "MAX"),
    tally(NoteEvent.objects.filter(note__translation=OuterRef("translation")), "MAX"),
)


def shared_threads(version: Version) -> Sequence[Thread]:
    """`threads_on` for pages: read once for all who look, and again only where they have grown."""
    kept = memo("threads", version.translation, version.pk, _Reading)
    with turn_at(("threads", version.pk)):
        anchor, event = _LATEST.filter(pk=version.pk).first() or (0, 0)
        if (latest := (anchor or 0, event or 0)) != kept.latest:
            if latest[0] < kept.latest[0] or latest[1] < kept.latest[1]:
                # Another process has restored an earlier backup.
                kept.latest, kept.threads = (0, 0), []
            answered = NoteEvent.objects.filter(pk__gt=kept.latest[1]).values("note")
            grown = version.anchors.filter(Q(pk__gt=kept.latest[0]) | Q(note__in=answered))
            by_note = {t.anchor.note_id: t for t in (*kept.threads, *threads_at(version, grown))}
            kept.latest, kept.threads = latest, [by_note[note] for note in sorted(by_note)]
        return kept.threads


def open_threads(version: Version) -> list[Thread]:
    return [thread for thread in threads_on(version) if thread.is_open]
