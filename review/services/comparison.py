"""Two versions side by side, each change with the notes that caused it."""

from dataclasses import dataclass, field

from review.diff import edits
from review.highlights import Highlight
from review.models import NoteEvent
from review.services.lock_changes import LockChange
from translation.errors import BadInput
from translation.models import Version
from translation.screenplay.model import Block, passages, scene_indexes
from translation.screenplay.relocking import Unfixed
from translation.services.versions import version_rows


@dataclass
class Pair:
    source: Block
    left: Block | None
    right: Block | None
    scene: int
    by_locks: bool = False
    introduces: bool = False
    """On the cue of a speech that has a change or an answer in it."""
    removed: list[Highlight] = field(default_factory=list)
    added: list[Highlight] = field(default_factory=list)
    answers: list[NoteEvent] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        return self.left != self.right

    def mark_edits(self) -> None:
        before, after = (block.shown if block else "" for block in (self.left, self.right))
        for edit in edits(before, after):
            self.removed.append(Highlight(edit.start, edit.end, "removed"))
            self.added.append(Highlight(edit.new_start, edit.new_end, "added"))


@dataclass
class Comparison:
    pairs: list[Pair]
    unplaced: list[NoteEvent]
    """Answers to notes whose quote was never found, and that changed nothing."""


def compare(left: Version, right: Version) -> Comparison:
    if left.translation_id != right.translation_id or left.draft_id != right.draft_id:
        raise BadInput("Choose two versions of the same translation.")
    old, new = version_rows(left), version_rows(right)
    scenes = scene_indexes(row.source for row in old)
    pairs = {
        a.key: Pair(a.source, a.target, b.target, scene)
        for a, b, scene in zip(old, new, scenes, strict=True)
    }
    # The versions that one side has in its past and the other has not.
    between = set(left.lineage()) ^ set(right.lineage())
    relocked = {key for version in between for key in version.relocked}
    for pair in pairs.values():
        if pair.changed:
            pair.by_locks = pair.source.key in relocked
            pair.mark_edits()

    answers = NoteEvent.objects.filter(version__in=between, action__in=NoteEvent.ANSWERS)
    unplaced = []
    for answer in answers.select_related("note", "version").prefetch_related("note__anchors"):
        anchors = [a for a in answer.note.anchors.all() if a.version_id == answer.version_id]
        keys = answer.changed_keys or [a.start_key for a in anchors if a.start_key]
        for key in keys:
            pairs[key].answers.append(answer)
        if not keys:
            unplaced.append(answer)
    for cue, *spoken in passages(row.source for row in old):
        pairs[cue.key].introduces = any(
            pairs[b.key].changed or pairs[b.key].answers for b in spoken
        )
    return Comparison(list(pairs.values()), unplaced)


def lock_change_pairs(change: LockChange) -> list[tuple[Pair, tuple[Unfixed, ...]]]:
    """Each line that a lock change touches, with what it cannot fix there."""
    scenes = scene_indexes(row.source for row in change.before)
    pairs = []
    for old, new, scene in zip(change.before, change.after, scenes, strict=True):
        pair = Pair(old.source, old.target, new.target, scene)
        if pair.changed or old.key in change.unfixed:
            pair.mark_edits()
            pairs.append((pair, change.unfixed.get(old.key, ())))
    return pairs
