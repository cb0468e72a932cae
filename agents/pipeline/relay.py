"""What the translate and revise steps share: a section in progress, and what came before it."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from typing import Any

from agents.models import Run, Step
from agents.packets import Brief, TranslatorPacket
from agents.pipeline.claims import Claim
from agents.roles.translator import Line, Loss, sound_lines
from translation.models import Version
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block
from translation.screenplay.rows import Row, with_words
from translation.screenplay.spelling import Spelling
from translation.screenplay.text import one_line
from translation.services.drafts import draft_rows
from translation.services.locks import current_spelling
from translation.services.versions import version_rows

WRITING_STEPS = ("translate", "revise")


def brief_of(version: Version) -> Brief:
    translation = version.translation
    return Brief(translation.work.language, translation.language, version.seat.purpose)


def pinned_spelling(claim: Claim) -> Spelling:
    """The locks as they stood when this step first ran."""
    translation = claim.version.translation
    stored = claim.pinned("locks", lambda: list(map(astuple, current_spelling(translation).terms)))
    terms = [Term(TermKind(kind), *rest) for kind, *rest in stored]
    return Spelling(translation.work.language, translation.language, terms)


def rows_so_far(run: Run, spelling: Spelling, steps: Iterable[Step], *sections: int) -> list[Row]:
    """The run's version: its parent's text if it has one, under the words of finished steps."""
    version = run.version
    if version.parent:
        rows = version_rows(version.parent, *sections)
    else:
        rows = draft_rows(version.draft_id, *sections)
    written = {
        int(key): entry for step in steps for key, entry in (step.result or {})["blocks"].items()
    }
    return [spelling.respell(_written(row, written.get(row.key))) for row in rows]


def _written(row: Row, entry: dict[str, str] | None) -> Row:
    if entry is None:
        return row
    target = with_words(row.source, entry["text"]) if entry["text"] else None
    return replace(row, target=target, note=entry["note"])


class Leg:
    """One step's section, with the previous section as the relay left it."""

    def __init__(self, claim: Claim) -> None:
        step = claim.step
        self.brief = brief_of(claim.version)
        self.spelling = pinned_spelling(claim)
        earlier = step.needs.filter(kind__in=WRITING_STEPS)
        self._rows = rows_so_far(step.run, self.spelling, earlier, step.section - 1, step.section)
        self._positions = {row.key: position for position, row in enumerate(self._rows)}
        self.blocks = [row.source for row in self._rows if row.section == step.section]
        self._entries: dict[int, dict[str, str]] = {}

    def row(self, key: int) -> Row:
        return _written(self._rows[self._positions[key]], self._entries.get(key))

    def packet(self, piece: Sequence[Block]) -> TranslatorPacket:
        before = [self.row(row.key) for row in self._rows[: self._positions[piece[0].key]]]
        # Gaps stay out, or one refused line would get everything after it refused too.
        previous = [row for row in before if row.target]
        if len(piece) < len(self.blocks):
            # The context shrinks with the piece, or splitting would not make the request fit.
            previous = previous[-len(piece) :]
        locks = self.spelling.occurring(piece)
        return TranslatorPacket(self.brief, tuple(piece), tuple(locks), tuple(previous))

    def write(self, keys: Sequence[int], lines: Sequence[Line], losses: Sequence[Loss]) -> None:
        notes = {loss.id: one_line(loss.note) for loss in losses}
        for key, text in sound_lines(lines, keys).items():
            row = self.row(key)
            # A declared loss stands until the line is given a new one.
            note = notes.get(str(key), row.note if row.target else "")
            self._entries[key] = {"text": text, "note": note}

    def leave_gap(self, key: int, reason: str) -> None:
        self._entries[key] = {"text": "", "note": reason}

    def result(self) -> dict[str, Any]:
        return {"blocks": self._entries}
