"""What a reviser is sent."""

from collections.abc import Collection

from agents.packets.writing import SentNote
from review.models import Anchor, Objection, Ruling
from review.services.objections import frozen
from review.services.threads import Thread
from translation.models import Version


def sent_note(thread: Thread) -> SentNote:
    note, anchor = thread.note, thread.anchor
    where = f"on the {note.side} of block {anchor.start_key}"
    if anchor.state == Anchor.State.NOT_FOUND:
        where = f"whose quote was not found in the {note.side}"
    elif anchor.state == Anchor.State.OUTDATED:
        where = f"on an earlier wording of block {anchor.start_key}"
    return SentNote(
        id=note.pk,
        block=anchor.start_key,
        where=where,
        kind=note.kind,
        quote=note.quote,
        comment=note.comment,
        author_role=note.author_role,
        by_person=note.person_id is not None,
        replies=tuple(
            f"Then the {event.author_role} ({event.action}): {event.text}".removesuffix(": ")
            for event in thread.events
            if event.text or event.person_id
        ),
    )


def untouchable(version: Version, threads: Collection[Thread]) -> set[int]:
    """The blocks that the director froze, less those where one of these notes outranks that.

    A person's note does, and so does an upheld finding that is at least as narrow as the ruling.
    """
    if not (held := frozen(version)):
        return set()
    persons = (thread.anchor for thread in threads if thread.is_persons)
    wanted = {key for anchor in persons for key in (anchor.start_key, anchor.end_key)}
    upheld = Objection.objects.filter(
        note__in=[thread.note for thread in threads], ruling__route=Ruling.Route.TRANSLATOR
    ).values_list("keys", flat=True)
    return {
        key
        for found in held
        for key in found.keys
        if key not in wanted
        if not any(key in keys and len(keys) <= len(found.keys) for keys in upheld)
    }
