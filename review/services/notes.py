"""Making notes, and what people do with them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction

from review.anchoring import Range, locate, trim
from review.models import Anchor, Note, NoteEvent
from review.services.threads import threads_on
from translation.errors import BadInput, Conflict
from translation.models import Finding, Lock, Person, Version
from translation.phrases import phrase
from translation.screenplay.rows import Side, hosts, texts
from translation.services.versions import version_rows
from translation.signals import announce

PEOPLES_ACTIONS = [
    NoteEvent.Action.REPLY,
    NoteEvent.Action.RESOLVE,
    NoteEvent.Action.DISMISS,
    NoteEvent.Action.REOPEN,
]


class Author(NamedTuple):
    name: str
    role: str
    person: Person | None = None


class Remark(NamedTuple):
    """What someone said about a quote, before it is anchored."""

    quote: str
    comment: str
    kind: str
    block: int | None = None


@transaction.atomic
def add_note(
    version: Version,
    remark: Remark,
    author: Author,
    *,
    side: Side = "translation",
    offset: int = 0,
    only_there: bool = False,
) -> Note:
    """Add a note on a selection that starts at `offset` in the remark's block.

    With `only_there`, the same words in another block will not do.
    """
    row = hosts(version_rows(version)).get(remark.block or 0)
    if row is None:
        raise BadInput(phrase("That block is not in this version."))
    section = row.section
    where = locate(texts(version_rows(version, section), side), remark.quote, remark.block, offset)
    if only_there and where and where.start_key != remark.block:
        where = None
    return store_note(version, section, remark, where, author, side=side)


@transaction.atomic
def add_review(version: Version, section: int, remarks: Iterable[Remark], author: Author) -> None:
    """Add a reviewer's notes on a section, except those dismissed, kept or still open."""
    text = texts(version_rows(version, section), "translation")
    settled = {
        (thread.anchor.range, thread.note.kind)
        for thread in threads_on(version, section)
        if thread.note.side == Note.Side.TRANSLATION
        if thread.is_settled or (thread.is_open and thread.note.author_name == author.name)
    }
    for remark in dict.fromkeys(remarks):
        where = locate(text, remark.quote, remark.block)
        if not where or (where, remark.kind) not in settled:
            store_note(version, section, remark, where, author)


@transaction.atomic
def note_finding(version: Version, finding: Finding) -> Note:
    """Make a gate's finding a note, so that the next revision takes it up."""
    row = next((row for row in version_rows(version) if row.key == finding.key), None)
    if row is None:
        raise BadInput(phrase("This finding is about the whole script, so it has no line to note."))
    if any(
        thread.is_open
        and (thread.anchor.start_key, thread.note.comment) == (row.key, finding.message)
        for thread in threads_on(version, row.section)
    ):
        raise Conflict(phrase("This finding is already a note."))
    quote = finding.quote or (row.target or row.source).shown
    remark = Remark(quote, finding.message, Note.Kind.SUSPECT, row.key)
    author = Author(phrase("The {gate_} gate", gate_=finding.gate), Note.STUDIO)
    return add_note(version, remark, author, side="translation" if row.target else "source")


def store_note(
    version: Version,
    section: int,
    remark: Remark,
    where: Range | None,
    author: Author,
    *,
    side: Side = "translation",
    lock: Lock | None = None,
) -> Note:
    quote, comment = trim(remark.quote), trim(remark.comment)
    if not quote or not comment:
        raise BadInput(phrase("A note needs a quote and a comment."))
    note = Note.objects.create(
        translation_id=version.translation_id,
        version=version,
        side=side,
        kind=remark.kind,
        quote=quote,
        comment=comment,
        person=author.person,
        author_name=author.name,
        author_role=author.role,
        lock=lock,
    )
    state = Anchor.State.FOUND if where else Anchor.State.NOT_FOUND
    position = where._asdict() if where else {}
    Anchor.objects.create(note=note, version=version, section=section, state=state, **position)
    announce(version.translation.work_id, version.translation_id)
    return note


@transaction.atomic
def respond(version: Version, note: Note, action: str, author: Author, text: str = "") -> None:
    """Reply to, resolve, dismiss or reopen a note. Any of them may carry text."""
    text = trim(text)
    if action not in PEOPLES_ACTIONS:
        raise BadInput(phrase("A note can be replied to, resolved, dismissed or reopened."))
    if action == NoteEvent.Action.REPLY and not text:
        raise BadInput(phrase("Write the reply first."))
    if not note.anchors.filter(version=version).exists():
        raise Conflict(phrase("That note is not on {version}.", version=version))
    record(version, note, action, author, text)
    announce(version.translation.work_id, version.translation_id)


def record(
    version: Version,
    note: Note,
    action: str,
    author: Author,
    text: str,
    changed_keys: Iterable[int] = (),
) -> None:
    NoteEvent.objects.create(
        note=note,
        version=version,
        action=action,
        text=text,
        changed_keys=sorted(changed_keys),
        person=author.person,
        author_name=author.name,
        author_role=author.role,
    )
