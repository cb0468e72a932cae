"""A note's facts in the viewer's language, for files that are read outside the studio."""

from django.utils.translation import gettext as _

from review.models import Anchor, Note, NoteEvent
from review.services.threads import Status, Thread


def kind_label(note: Note) -> str:
    return _("suspect") if note.kind == Note.Kind.SUSPECT else _("naturalness")


def status_label(thread: Thread) -> str:
    return {
        Status.OPEN: _("open"),
        Status.RESOLVED: _("resolved"),
        Status.DISMISSED: _("dismissed"),
        Status.FIXED: _("fixed"),
        Status.STET: _("stet"),
    }[thread.status]


def place_label(thread: Thread) -> str:
    """Nothing for a note that is on its words in the translation."""
    labels = [_("on the source")] * (thread.note.side == Note.Side.SOURCE)
    if thread.anchor.state == Anchor.State.OUTDATED:
        labels.append(_("the quoted text has changed"))
    elif thread.anchor.state == Anchor.State.NOT_FOUND:
        labels.append(_("not found in the text"))
    return ", ".join(labels)


def action_label(event: NoteEvent) -> str:
    """Nothing for a plain reply."""
    labels: dict[str, str] = {
        NoteEvent.Action.RESOLVE: _("resolved"),
        NoteEvent.Action.DISMISS: _("dismissed"),
        NoteEvent.Action.REOPEN: _("reopened"),
        NoteEvent.Action.CONFIRM: _("confirmed the correction"),
        NoteEvent.Action.FIXED: _("fixed"),
        NoteEvent.Action.UNCHANGED: _("called fixed, but the text did not change"),
        NoteEvent.Action.KEPT: _("stet"),
        NoteEvent.Action.QUESTION: _("kept, with a question"),
        NoteEvent.Action.UNANSWERED: _("no answer"),
    }
    return labels.get(event.action, "")
