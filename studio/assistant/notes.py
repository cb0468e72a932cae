"""Reading notes, and adding them as a model does."""

from typing import Annotated, Any, Literal

from django.db import transaction
from pydantic import Field

from review.models import Note, NoteEvent
from review.services import notes
from review.services.threads import Thread, threads_on
from studio.assistant.arguments import VersionId, written_version
from studio.assistant.paging import Start, page
from translation.errors import BadInput, Conflict
from translation.phrases import phrase
from translation.screenplay.rows import Side

AUTHOR = notes.Author(phrase("Assistant"), phrase("connected model"))
"""No argument can change it, and it has no person, whose notes alone open protected lines."""
LONGEST_COMMENT = 4_000


def list_notes(version_id: VersionId, only_open: bool = False, start: Start = 0) -> dict[str, Any]:
    """List the notes on a version, oldest first, with their replies and answers."""
    threads = threads_on(written_version(version_id))
    return page("notes", [_note_data(t) for t in threads if t.is_open or not only_open], start)


@transaction.atomic
def add_note(
    version_id: VersionId,
    block_id: Annotated[int, Field(description="The id, from read_version, where the quote is.")],
    quote: Annotated[str, Field(description="The words exactly as they stand there.")],
    comment: Annotated[str, Field(max_length=LONGEST_COMMENT)],
    kind: Annotated[
        Literal["suspect", "naturalness"],
        Field(description="suspect if it may be wrong, naturalness if it reads badly."),
    ],
    side: Side = "translation",
    offset: Annotated[
        int,
        Field(
            ge=0, le=1_000_000, description="If the block has the quote twice: characters to skip."
        ),
    ] = 0,
) -> dict[str, Any]:
    """Add a note on some words of a version, or of its source. It changes no text.

    It is shown as an assistant's note, and cannot be taken back.
    """
    version = written_version(version_id)
    remark = notes.Remark(quote, comment, kind, block_id)
    note = notes.add_note(version, remark, AUTHOR, side=side, offset=offset, only_there=True)
    threads = {thread.note.pk: thread for thread in threads_on(version)}
    added = threads.pop(note.pk)
    # Raising undoes the note. An assistant can correct its quote, which a finished reviewer cannot.
    if not added.anchor.range:
        raise BadInput(
            f"The {side} of block {block_id} does not have that quote, so no note was added. "
            "Copy the words exactly from read_version."
        )
    said = (added.anchor.range, note.side, note.comment)
    for thread in threads.values():
        if (thread.anchor.range, thread.note.side, thread.note.comment) == said:
            raise Conflict(f"Note {thread.note.pk} already says this, and is {thread.status}.")
    return _note_data(added)


def _note_data(thread: Thread) -> dict[str, Any]:
    note = thread.note
    return {
        "id": note.pk,
        "status": thread.status,
        "kind": note.kind,
        "side": note.side,
        "block_id": thread.anchor.start_key,
        "anchor": thread.anchor.state,
        "quote": note.quote,
        "comment": note.comment,
        "author": _author_data(note),
        "events": [
            {"action": event.action, "text": event.text, "author": _author_data(event)}
            for event in thread.events
        ],
    }


def _author_data(said: Note | NoteEvent) -> dict[str, Any]:
    return {"name": said.author_name, "role": said.author_role, "person": bool(said.person_id)}
