"""What happened in a translation since a person last had it open."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import OperationalError, connection
from django.utils import timezone

from review.models import Note, NoteEvent
from studio.models import LastVisit
from translation.models import Person, Translation, Version
from translation.services.outages import DATABASE_AWAY, cause_of, tolerated

_OFTENEST = timedelta(seconds=10)
_NOTES_SHOWN = 3


def record_visit(person: Person, translation: Translation, *, refreshing: bool = False) -> None:
    """An open page refreshes at every change, which must not be a write each time."""
    now, visits = timezone.now(), person.last_visits.filter(translation=translation)
    if refreshing and visits.filter(at__gt=now - _OFTENEST).exists():
        return
    # On a full disk, people can still read.
    with tolerated(), _unless_busy() if refreshing else nullcontext():
        # One statement keeps other writers waiting for less than a transaction does.
        if not visits.update(at=now):
            person.last_visits.update_or_create(translation=translation, defaults={"at": now})


@contextmanager
def _unless_busy() -> Iterator[None]:
    """Give up a write that would queue for SQLite, which a step can hold for a second."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout=0")
        try:
            yield
        except OperationalError as error:
            if cause_of(error) != DATABASE_AWAY:
                raise
        finally:
            cursor.execute(f"PRAGMA busy_timeout={patience:d}")


@dataclass
class News:
    since: datetime
    versions: list[Version]
    left_at: Version | None
    """The newest version that there was then."""
    notes: int
    latest_notes: list[Note]
    replies: int
    latest_replies: list[NoteEvent]
    decisions: int


def news_for(person: Person, translation: Translation) -> News | None:
    """Other people's and models' doings. A first visit has nothing to be compared with."""
    visit = LastVisit.objects.filter(person=person, translation=translation).first()
    if visit is None:
        return None
    written, since = translation.versions.defer("bases"), {"created_at__gt": visit.at}
    notes = translation.notes.filter(**since).exclude(person=person)
    events = NoteEvent.objects.filter(note__translation=translation, **since).exclude(person=person)
    earlier = written.filter(frozen_at__lte=visit.at).exclude(origin=Version.Origin.PROPOSAL)
    news = News(
        since=visit.at,
        versions=list(written.filter(frozen_at__gt=visit.at).select_related("created_by")),
        left_at=earlier.last(),
        notes=notes.count(),
        latest_notes=list(notes.order_by("-id")[:_NOTES_SHOWN]),
        replies=events.count(),
        latest_replies=list(events.order_by("-id")[:_NOTES_SHOWN]),
        decisions=translation.decisions.filter(**since).exclude(person=person).count(),
    )
    return news if news.versions or news.notes or news.replies or news.decisions else None
