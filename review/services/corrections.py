"""What a reviser changed on an auditor's word, and a person's confirming it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from review.models import Audit, NoteEvent, Objection
from review.services.notes import Author, record
from translation.errors import BadInput, Conflict
from translation.models import Version
from translation.phrases import phrase
from translation.screenplay.rows import hosts
from translation.services.versions import version_rows
from translation.signals import announce

_Action = NoteEvent.Action
_CHANGING = (_Action.FIXED, _Action.UNCHANGED)
_DECIDING = (_Action.CONFIRM, _Action.RESOLVE, _Action.DISMISS, _Action.REOPEN)


@dataclass(frozen=True)
class Correction:
    answer: NoteEvent
    objection: Objection
    audit: Audit
    keys: list[int]
    """The rows that it changed and that still have a model's words."""


def unconfirmed(version: Version) -> list[Correction]:
    """The corrections in this text, from any version before it, that no person has decided on.

    Whoever rewrites a line, or accepts or rejects its change in a comparison, has decided.
    """
    of_audits = Objection.objects.filter(audit__translation=version.translation_id)
    events = NoteEvent.objects.filter(note__in=of_audits.values("note"))
    if not events.filter(action__in=_CHANGING).exists():
        return []
    lineage = version.lineage()
    waiting: list[NoteEvent] = []
    for event in events.filter(version__in=lineage).select_related("note", "version__parent"):
        if event.person_id and event.action in _DECIDING:
            waiting = [answer for answer in waiting if answer.note_id != event.note_id]
        elif event.action == _Action.FIXED or (event.action in _CHANGING and event.changed_keys):
            waiting.append(event)
    raised = of_audits.filter(version__in=lineage, note__in=[a.note_id for a in waiting])
    objections = list(raised.select_related("audit").defer("audit__reading", "audit__points"))
    rows, found = hosts(version_rows(version)), []
    for answer in waiting:
        # Two auditors may share a note. The reviser acted on the last to have raised it.
        ours = (o for o in reversed(objections) if o.note_id == answer.note_id)
        objection = next((o for o in ours if o.created_at <= answer.created_at), None)
        if objection and objection.audit:
            changed = (rows[key] for key in answer.changed_keys or [objection.key] if key in rows)
            if keys := list(dict.fromkeys(row.key for row in changed if not row.by_person)):
                found.append(Correction(answer, objection, objection.audit, keys))
    order = {key: position for position, key in enumerate(rows)}
    return sorted(found, key=lambda correction: order[correction.keys[0]])


@transaction.atomic
def confirm(version: Version, answers: Collection[int], author: Author) -> None:
    """Confirm corrections, by their answers' ids. One that is already decided is passed over."""
    if not answers:
        raise BadInput(phrase("Choose a correction to confirm."))
    notes = {each.answer.note for each in unconfirmed(version) if each.answer.pk in answers}
    if not notes:
        raise Conflict(phrase("That correction no longer waits to be confirmed. Reload the page."))
    for note in sorted(notes, key=lambda note: note.pk):
        record(version, note, _Action.CONFIRM, author, "")
    announce(version.translation.work_id)
