"""What a reviser is sent."""

from collections.abc import Iterable

from agents.packets.writing import SentNote
from review.models import Anchor
from review.services.objections import frozen_keys
from review.services.threads import Thread
from translation.models import Translation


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
            f"Then the {event.author_role} ({event.action}): {event.text}"
            for event in thread.events
            if event.text
        ),
    )


def untouchable(translation: Translation, threads: Iterable[Thread]) -> set[int]:
    """The blocks that the director froze, less those where a person wants a change."""
    persons = (
        thread.anchor
        for thread in threads
        if thread.note.person_id or any(event.person_id for event in thread.events)
    )
    wanted = {key for anchor in persons for key in (anchor.start_key, anchor.end_key)}
    return {key for key in frozen_keys(translation) if key not in wanted}
