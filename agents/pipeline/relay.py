"""What the steps that write text share: a section in progress, and what came before it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from agents.calls import Stuck, ask
from agents.models import Step
from agents.packets import Brief, TranslatorPacket
from agents.pipeline.claims import Claim
from agents.roles.base import P, Role
from agents.roles.translator import Written, sound_lines
from translation.gates.rules import describe
from translation.models import Finding, Version
from translation.screenplay.model import Block, passages
from translation.screenplay.rows import Row, with_words
from translation.screenplay.spelling import Spelling
from translation.screenplay.text import one_line
from translation.services.drafts import draft_rows
from translation.services.gating import blocking
from translation.services.standards import Standards
from translation.services.versions import version_rows

WRITING_STEPS = ("translate", "revise")
Entries = dict[int, dict[str, str]]
"""By block key, the `text` with its emphasis marks and a `note`. No text means a gap."""

W = TypeVar("W", bound=Written)


def pinned_standards(claim: Claim) -> Standards:
    """The locks, rules and brief as they stood when this step first ran."""
    translation = claim.step.run.translation
    return Standards.load(claim.pinned("standards", lambda: Standards.of(translation).dump()))


def brief_for(step: Step, standards: Standards) -> Brief:
    purpose = {"purpose": step.run.seat.purpose} if step.run.seat.purpose else {}
    spelling = standards.spelling
    return Brief(spelling.source, spelling.target, {**standards.brief, **purpose})


def rows_so_far(version: Version, steps: Iterable[Step]) -> list[Row]:
    """A version being written: its parent's text if it has one, under these steps' words."""
    rows = version_rows(version.parent) if version.parent else draft_rows(version.draft_id)
    entries = {
        int(key): entry for step in steps for key, entry in (step.result or {})["blocks"].items()
    }
    return _overlaid(rows, entries)


def _overlaid(rows: Iterable[Row], entries: Entries) -> list[Row]:
    def written(row: Row, entry: dict[str, str]) -> Row:
        target = with_words(row.source, entry["text"]) if entry["text"] else None
        return replace(row, target=target, note=entry["note"])

    return [written(row, entries[row.key]) if row.key in entries else row for row in rows]


class Leg:
    """One step's section, with the script around it as the relay left it."""

    def __init__(self, step: Step, standards: Standards) -> None:
        self.step, self.standards = step, standards
        self.brief = brief_for(step, standards)
        self.spelling: Spelling = standards.spelling
        rows = rows_so_far(step.run.written, step.needs.filter(kind__in=WRITING_STEPS))
        self.rows = {row.key: self.spelling.respell(row) for row in rows}
        self.blocks = [row.source for row in rows if row.section == step.section]
        self.entries: Entries = {}

    def packet(self, piece: Sequence[Block]) -> TranslatorPacket:
        previous: list[Row] = []
        for row in self.rows.values():
            if row.key == piece[0].key:
                break
            # Gaps stay out, or one refused line would get everything after it refused too.
            if row.target and row.section >= self.step.section - 1:
                previous.append(row)
        if len(piece) < len(self.blocks):
            # The context shrinks with the piece, or splitting would not make the request fit.
            previous = previous[-len(piece) :]
        rules = map(describe, self.standards.subject([]).rules)
        locks = self.spelling.occurring(piece)
        return TranslatorPacket(
            self.brief, tuple(piece), tuple(locks), tuple(rules), tuple(previous)
        )

    def write(self, claim: Claim, role: Role[P, W], packet: P, keys: Sequence[int]) -> W:
        """Have these blocks written so that they pass the gates, or as a person settled them."""
        settled = self.step.inputs.get("settled", [])
        if kept := next((done for done in settled if done["keys"] == list(keys)), None):
            reply = role.reply_type.model_validate(kept["reply"])
            self._take(self.entries_of(reply, keys))
            return reply

        def gate(reply: W) -> list[str]:
            return [
                f"Block {found.key}, {found.gate} check: {found.message}"
                for found in self.findings(self.entries_of(reply, keys))
            ]

        try:
            reply = ask(claim, role, packet, vet=gate)
        except Stuck as stuck:
            stuck.details["keys"] = list(keys)
            raise
        entries = self.entries_of(reply, keys)
        # Told to go on regardless, the step still keeps nothing that a gate blocks.
        while self.step.lenient and (blocked := self.blocked_keys(entries)):
            entries = {key: entry for key, entry in entries.items() if key not in blocked}
        self._take(entries)
        return reply

    def entries_of(self, reply: Written, keys: Sequence[int]) -> Entries:
        losses = {loss.id: one_line(loss.note) for loss in reply.losses}
        # A declared loss stands until the line is given a new one.
        standing = {key: self.rows[key].note for key in keys if self.rows[key].target}
        return {
            key: {"text": text, "note": losses.get(str(key), standing.get(key, ""))}
            for key, text in sound_lines(reply.blocks, keys).items()
        }

    def findings(self, entries: Entries) -> list[Finding]:
        """What would block if these entries were taken."""
        if not entries:
            return []
        return blocking(_overlaid(self.rows.values(), entries), entries, self.standards)

    def blocked_keys(self, entries: Entries) -> set[int]:
        """The entries in a speech or block that has a blocking finding."""
        at_fault = {found.key for found in self.findings(entries)}
        speeches = ({block.key for block in passage} for passage in passages(self.blocks))
        return {key for keys in speeches if keys & at_fault for key in keys if key in entries}

    def leave_gaps(self, reasons: Mapping[int, str]) -> None:
        self._take({key: {"text": "", "note": reason} for key, reason in reasons.items()})

    def _take(self, entries: Entries) -> None:
        self.entries |= entries
        self.rows |= {
            row.key: row for row in _overlaid(map(self.rows.__getitem__, entries), entries)
        }

    def result(self) -> dict[str, Any]:
        return {"blocks": self.entries, "lock_revision": self.standards.lock_revision}
