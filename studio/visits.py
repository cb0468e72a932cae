"""What happened in a translation since a person last had it open."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from review.models import Note, NoteEvent
from studio.models import LastVisit
from translation.models import Person, Translation, Version
from translation.services.outages import tolerated

_OFTENEST = timedelta(seconds=10)
_NOTES_SHOWN = 3


def record_visit(person: Person, translation: Translation, *, refreshing: bool = False) -> None:
    """An open page refreshes at every change, which must not be a write each time."""
    now, visits = timezone.now(), person.last_visits.filter(translation=translation)
    if not (refreshing and visits.filter(at__gt=now - _OFTENEST).exists()):
        # On a full disk, people can still read.
        with tolerated():
            person.last_visits.update_or_create(translation=translation, defaults={"at": now})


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
