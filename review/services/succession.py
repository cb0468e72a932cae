"""What becomes of a version's notes when a child version is written."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from review.anchoring import follow, was_edited
from review.models import Anchor, Note, NoteEvent
from review.services.notes import Author, record
from review.services.threads import Thread, threads_on
from translation.models import Version
from translation.screenplay.model import passages
from translation.screenplay.rows import Row, texts

REVISER = Author("Reviser", "reviser")


class Answer(NamedTuple):
    outcome: Literal["fixed", "kept", "unanswered"]
    reason: str
    changed: Sequence[int] = ()
    """The blocks that the reviser says it changed for this note."""


def hand_down(
    parent: Version,
    child: Version,
    old: Sequence[Row],
    new: Sequence[Row],
    answers: Mapping[int, Answer],
) -> None:
    """Anchor the parent's notes in the child, and record the answers to them, by note id.

    Open notes always follow. Dismissals and stets follow while their text stands.
    """
    change = _Change(old, new)
    anchors = []
    for thread in threads_on(parent):
        anchor = change.move(thread, child)
        answer = answers.get(thread.note.pk)
        if answer or thread.is_open or (thread.is_settled and anchor.range):
            anchors.append(anchor)
        if answer:
            action, keys = change.judge(thread, answer)
            record(child, thread.note, action, REVISER, answer.reason, keys)
    Anchor.objects.bulk_create(anchors)


class _Change:
    def __init__(self, old: Sequence[Row], new: Sequence[Row]) -> None:
        self.rows = old
        self.old, self.new = texts(old, "translation"), texts(new, "translation")
        self.changed = {a.key for a, b in zip(old, new, strict=True) if a.target != b.target}
        self.positions = {row.key: position for position, row in enumerate(old)}
        self.speeches = {
            block.key: {member.key for member in passage}
            for passage in passages(row.source for row in old)
            for block in passage
        }

    def move(self, thread: Thread, child: Version) -> Anchor:
        was = thread.anchor
        anchor = Anchor(note=thread.note, version=child, section=was.section, state=was.state)
        anchor.start_key, anchor.end_key = was.start_key, was.end_key
        where = was.range
        if where and thread.note.side == Note.Side.TRANSLATION:
            where = follow(where, self.old, self.new)
            anchor.state = Anchor.State.FOUND if where else Anchor.State.OUTDATED
        if where:
            anchor.start, anchor.end = where.start, where.end
        return anchor

    def judge(self, thread: Thread, answer: Answer) -> tuple[str, set[int]]:
        """Check an answer against the text. Returns the event, and the blocks it explains."""
        if answer.outcome == "unanswered":
            return NoteEvent.Action.UNANSWERED, set()
        if answer.outcome == "kept":
            return NoteEvent.Action.QUESTION if thread.is_persons else NoteEvent.Action.KEPT, set()

        quoted = self._quoted_keys(thread.anchor)
        keys = self.changed & {*answer.changed, *quoted}
        if thread.anchor.range and thread.note.side == Note.Side.TRANSLATION:
            # Emphasis alone is a change that the plain text does not show.
            restyled = any(self.old.get(key) == self.new.get(key) for key in self.changed & quoted)
            fixed = restyled or was_edited(thread.anchor.range, self.old, self.new)
        elif quoted:
            # With no words to point at, the fix may be anywhere in the speech.
            fixed = any(self.changed & self.speeches[key] for key in quoted)
        else:
            fixed = bool(keys)
        return NoteEvent.Action.FIXED if fixed else NoteEvent.Action.UNCHANGED, keys

    def _quoted_keys(self, anchor: Anchor) -> set[int]:
        if anchor.start_key is None or anchor.end_key is None:
            return set()
        first, last = self.positions[anchor.start_key], self.positions[anchor.end_key]
        return {row.key for row in self.rows[first : last + 1]}
