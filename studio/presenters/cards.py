"""Notes and findings as HTML. Like the rows of `grid`, they are too many for templates."""

from collections.abc import Callable
from functools import cache
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from review.models import Anchor, Note, NoteEvent
from review.services.threads import Status, Thread
from studio.presenters.reader import card_of
from studio.wording import worded
from translation.models import Finding, Translation, Waiver


def _ours(text: str) -> str:
    return escape(worded(text))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Cards:
    """For one page, since it remembers the labels in the language of the request."""

    def __init__(self, translation: Translation) -> None:
        self._languages = {
            Note.Side.SOURCE.value: translation.work.language_code,
            Note.Side.TRANSLATION.value: translation.language_code,
        }
        self._label: Callable[[str], str] = cache(_ours)
        self._on_source = " · " + _("on the source")

    def note(self, thread: Thread, key: int, *, held: bool, own: bool = False) -> SafeString:
        """`held` is for a model's note on protected words. Its form is added by notes.js."""
        note, status, state = thread.note, thread.status, thread.anchor.state
        is_open, outdated = status is Status.OPEN, state == Anchor.State.OUTDATED
        classes = f"{note.kind} {'open' if is_open else 'closed'}{' own' * own}{' held' * held}"
        body = "" if is_open else f'<span class="chip state">{self._label(status.value)}</span>'
        body += self.head(note)
        if state != Anchor.State.FOUND:
            body += f'<p class="event unanchored">{escape(_why_unanchored(outdated, key))}</p>'
        body += "".join(map(self.event, thread.events))
        return SafeString(
            f'<article class="note {classes}" id="note-{note.pk}" data-note="{note.pk}" '
            f'data-key="{key}" data-status="{status.value}{" outdated" * outdated}" '
            f'data-by="{note.person_id or ""}" data-asking tabindex="0">{body}</article>\n'
        )

    def head(self, note: Note) -> SafeString:
        author = escape(note.author_name) if note.person_id else self._label(note.author_name)
        typed = note.person_id and note.author_role != Note.STUDIO
        return SafeString(
            f'<p class="byline"><span class="kind">{_capital(self._label(note.kind))}</span> '
            f'<span class="author">{author}</span> · {self._label(note.author_role)}'
            f"{self._on_source * (note.side == Note.Side.SOURCE)}</p>"
            f'<blockquote lang="{self._languages[note.side]}">{escape(note.quote)}</blockquote>'
            f'<p class="comment">{escape(note.comment) if typed else _ours(note.comment)}</p>'
        )

    def event(self, event: NoteEvent) -> SafeString:
        action = self._label(NoteEvent.Action(event.action).label)
        shown = escape if event.person_id else _ours
        if event.is_answer:
            lead = f"<strong>{action}.</strong>"
        else:
            lead = (
                f"<strong>{shown(event.author_name)}</strong> {action}{':' if event.text else '.'}"
            )
        return SafeString(f'<p class="event {event.action}">{lead} {shown(event.text)}</p>')

    def finding(self, finding: Finding, waiver: Waiver | None, key: int) -> SafeString:
        """It opens and closes like a note."""
        card, gate = card_of(finding), self._label(finding.gate)
        severity = _capital(self._label("blocks" if finding.severity == "block" else "warns"))
        title = _("The %(gate)s gate") % {"gate": gate}
        body = (
            f'<p class="byline"><span class="kind">{severity}</span> {title}</p>'
            f'<p class="comment">{_ours(finding.message)}</p>'
        )
        if waiver:
            who = {"name": escape(str(waiver.person or "")), "reason": escape(waiver.reason)}
            said, chip = _("<strong>%(name)s</strong> waived this: %(reason)s") % who, _("waived")
            body = f'<span class="chip state">{chip}</span>{body}<p class="event">{said}</p>'
        elif not finding.pk:
            said = _("In your working copy. It can be waived once that is a version.")
            body += f'<p class="event unanchored">{said}</p>'
        state, status = ("closed", "waived") if waiver else ("open", "open")
        return SafeString(
            f'<article class="note finding gate-{finding.severity} {state}" id="note-{card}" '
            f'data-note="{card}" data-key="{key}" data-status="{status}" data-gate="{gate}" '
            f'tabindex="0">{body}</article>\n'
        )


def _why_unanchored(outdated: bool, key: int) -> str:
    if not outdated:
        return _("Not found in the text.")
    if key:
        return _("Outdated: the quoted text has changed.")
    return _("Outdated: a new draft cut this line.")
