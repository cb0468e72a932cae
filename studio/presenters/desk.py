"""Locks grouped for the producer, each with a line of the script that shows it in use."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from translation.languages.terms import find_term
from translation.models import Lock, LockEvent, Translation
from translation.screenplay.locked import TermKind
from translation.screenplay.model import Kind
from translation.services.drafts import draft_rows

TITLES = {
    TermKind.TITLE: "Title",
    TermKind.NAME: "Names",
    TermKind.TERM: "Recurring terms",
    TermKind.PLACE: "Places",
    TermKind.EXTENSION: "Cue extensions",
}
_CONTEXT_WORDS = 10


@dataclass
class Item:
    lock: Lock
    example: str
    last: LockEvent | None


@dataclass
class Group:
    kind: TermKind
    title: str
    items: list[Item]

    @property
    def pending(self) -> int:
        return sum(item.lock.status == Lock.Status.PENDING for item in self.items)


def lock_groups(translation: Translation) -> list[Group]:
    work = translation.work
    blocks = (row.source for row in draft_rows(work.drafts.latest().pk))
    lines = [block.text for block in blocks if block.kind in (Kind.ACTION, Kind.DIALOGUE)]
    script = "\n".join(lines)
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def example(lock: Lock) -> str:
        in_running_text = lock.kind in (TermKind.NAME, TermKind.TERM)
        match = find_term(script, lock.source, work.language) if in_running_text else None
        if not match:
            return ""
        index = bisect_right(starts, match.start()) - 1
        before = script[starts[index] : match.start()].split(" ")
        after = script[match.end() : starts[index + 1] - 1].split(" ")
        words = " ".join(before[-_CONTEXT_WORDS:]) + match[0] + " ".join(after[:_CONTEXT_WORDS])
        return "…" * (len(before) > _CONTEXT_WORDS) + words + "…" * (len(after) > _CONTEXT_WORDS)

    groups = {kind: Group(kind, title, []) for kind, title in TITLES.items()}
    for lock in translation.locks.prefetch_related("events__person"):
        last = max(lock.events.all(), key=lambda event: event.pk, default=None)
        groups[TermKind(lock.kind)].items.append(Item(lock, example(lock), last))
    return [group for group in groups.values() if group.items]
