"""What the steps that write text share: a section in progress, and what came before it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from agents.calls import Stuck, ask
from agents.models import Step
from agents.packets.base import Brief
from agents.packets.writing import Earlier, TranslatorPacket
from agents.pipeline.claims import Claim
from agents.pipeline.context import background_of, context_for
from agents.pipeline.scope import in_scope
from agents.roles.base import P, Role
from agents.roles.translator import Written, sound_lines
from review.services.redrafts import Redraft
from translation.gates.rules import describe
from translation.models import Finding, Version
from translation.phrases import phrase
from translation.screenplay.contracts import Story
from translation.screenplay.model import Block, passages
from translation.screenplay.rows import Row, Wording, folded, hosts, printed, with_words
from translation.screenplay.spelling import Spelling
from translation.screenplay.text import one_line
from translation.screenplay.wordings import seated
from translation.services.contracts import story_of
from translation.services.drafts import draft_rows
from translation.services.gating import blocking
from translation.services.recall import recall
from translation.services.standards import Standards
from translation.services.versions import version_rows

WRITING_STEPS = ("translate", "polish", "revise")
LEAD_IN = 12
"""How many blocks before a changed scene its translator sees, to pick up the voices."""
Entries = dict[int, dict[str, str]]
"""By block key, the `text` with its emphasis marks and a `note`. No text means a gap.

Words that a person typed also have `by_person`.
"""

W = TypeVar("W", bound=Written)


def pinned_standards(claim: Claim) -> Standards:
    """The locks, rules and brief as they stood when this step first ran."""
    # Read before pinning, which holds the database against everyone else who would write.
    now = claim.step.inputs.get("standards") or Standards.of(claim.step.run.translation).dump()
    return Standards.load(claim.pinned("standards", lambda: now))


def brief_for(step: Step, answers: Mapping[str, str]) -> Brief:
    purpose = {"purpose": step.run.seat.purpose} if step.run.seat.purpose else {}
    translation = step.run.translation
    return Brief(translation.work.language, translation.language, {**answers, **purpose})


def rows_so_far(version: Version, steps: Iterable[Step]) -> list[Row]:
    """A version being written: its parent's text if it has one, under these steps' words."""
    if version.origin == Version.Origin.NEW_DRAFT:
        identity = ("transplant", version.pk, version.created_at)
        rows = recall(identity, lambda: Redraft(version).transplant.rows)
    else:
        rows = version_rows(version.parent) if version.parent else draft_rows(version.draft_id)
    return with_results(rows, steps)


def with_results(rows: Iterable[Row], steps: Iterable[Step]) -> list[Row]:
    entries = {
        int(key): entry for step in steps for key, entry in (step.result or {})["blocks"].items()
    }
    return _overlaid(rows, entries)


def _overlaid(rows: Iterable[Row], entries: Entries) -> list[Row]:
    def written(was: Wording, structure: Block | None) -> Wording:
        if was.key not in entries or structure is None:
            return was
        entry = entries[was.key]
        block = with_words(structure, entry["text"]) if entry["text"] else None
        by_person = bool(entry.get("by_person")) or (was.by_person and block == was.block)
        # A loss that a model declares is added to a person's note, and does not replace it.
        own = was.note if was.by_person and was.block and was.note not in entry["note"] else ""
        note = f"{own} {entry['note']}".strip()
        return replace(was, block=block, note=note, by_person=by_person)

    def overlaid(row: Row) -> Row:
        if row.added:
            row = replace(row, added=tuple(written(each, each.block) for each in row.added))
        return seated(row, written(row.wording, row.source)) if row.key in entries else row

    return [overlaid(row) for row in rows]


class Leg:
    """One step's section, with the script around it as the relay left it."""

    def __init__(
        self,
        step: Step,
        standards: Standards,
        *,
        rows: Sequence[Row] = (),
        keys: Collection[int] = (),
    ) -> None:
        """`rows` stands in for the relay's text, and `keys` for the step's section."""
        self.step, self.standards = step, standards
        self.brief = brief_for(step, standards.brief)
        self.spelling: Spelling = standards.spelling
        before = list(step.needs.filter(kind__in=WRITING_STEPS))
        rows = rows or rows_so_far(step.run.written, before)
        ours = [row for row in rows if (row.key in keys if keys else row.section == step.section)]
        ours = in_scope(step, ours)
        self.blocks, self.section = [row.source for row in ours], ours[0].section
        near = (self.section - 1, self.section)
        self.rows = {r.key: self.spelling.respell(r) if r.section in near else r for r in rows}
        self._hosts = {key: row.key for key, row in hosts(ours).items()}
        self.entries: Entries = {}
        # Of all that the last translator wrote besides the script, only this is passed on.
        self.handoff: str = (before[-1].result or {}).get("handoff", "") if before else ""
        self._told: set[str] = set()
        write = step.inputs.get("write")
        self.kept = frozenset(self._hosts.keys() - write if write else ())
        """The blocks that a new draft left alone, which no model is asked for."""

    @classmethod
    def begin(cls, claim: Claim, **narrowed: Any) -> "Leg":
        job = claim.step.run
        claim.pinned("background", lambda: background_of(job.translation, job.draft))
        return cls(claim.step, pinned_standards(claim), **narrowed)

    @cached_property
    def story(self) -> Story:
        as_of = self.step.inputs["background"]["as_of"]
        return story_of(self.step.run.draft, list(self.rows.values()), as_of=as_of)

    def packet(self, piece: Sequence[Block]) -> TranslatorPacket:
        previous: list[Row] = []
        for row in self.rows.values():
            if row.key == piece[0].key:
                break
            # Gaps stay out, or one refused line would get everything after it refused too.
            if row.target and row.section >= self.section - 1:
                previous.append(replace(folded(row), note=""))
        if len(piece) < len(self.blocks):
            # The context shrinks with the piece, or splitting would not make the request fit.
            previous = previous[-len(piece) :]
        if "write" in self.step.inputs:
            previous = previous[-LEAD_IN:]
        rules = map(describe, self.standards.subject([]).rules)
        locks = self.standards.told_to_a_writer(piece)
        context = context_for(piece, self.story, self.step.inputs["background"], self.handoff)
        self._told.update(context.precedents)
        packet = TranslatorPacket(
            self.brief, tuple(piece), tuple(locks), tuple(rules), tuple(previous), context
        )
        if "write" not in self.step.inputs:
            return packet
        keys = {block.key for block in piece}
        earlier = (Earlier(*each) for each in self.step.inputs["earlier"])
        rows = [self.rows[block.key] for block in piece]
        return replace(
            packet,
            kept=self.kept,
            standing=tuple(each.block or self.rows[each.key].source for each in printed(rows)),
            earlier=tuple(each for each in earlier if each.key in keys),
        )

    def write(self, claim: Claim, role: Role[P, W], packet: P, keys: Sequence[int]) -> W:
        """Have these blocks written so that they pass the gates, or as a person settled them."""
        settled = self.step.inputs.get("settled", [])
        if kept := next((done for done in settled if done["keys"] == list(keys)), None):
            reply = role.reply_type.model_validate(kept["reply"])
            entries = self.entries_of(reply, keys)
            for key in entries.keys() & kept.get("typed", []):
                entries[key]["by_person"] = "yes"
            self.take(entries)
            return reply

        try:
            reply = ask(claim, role, packet, vet=lambda reply: self.gate(reply, keys))
        except Stuck as stuck:
            stuck.details["keys"] = list(keys)
            raise
        entries = self.entries_of(reply, keys)
        # Told to go on regardless, the step still keeps nothing that a gate blocks.
        self.take(self.unblocked(entries) if self.step.lenient else entries)
        return reply

    def unblocked(self, entries: Entries) -> Entries:
        while blocked := self.blocked_keys(entries):
            entries = {key: entry for key, entry in entries.items() if key not in blocked}
        return entries

    def gate(self, reply: Written, keys: Sequence[int]) -> list[str]:
        return [
            phrase(
                "Block {number}, {gate_} check: {finding_}",
                number=found.key,
                gate_=found.gate,
                finding_=found.message,
            )
            for found in self.findings(self.entries_of(reply, keys))
        ]

    def entries_of(self, reply: Written, keys: Sequence[int]) -> Entries:
        losses = {loss.id: one_line(loss.note) for loss in reply.losses}
        # A declared loss stands until the line is given a new one.
        standing = {key: self.wording(key).note for key in keys if self.wording(key).block}
        return {
            key: {"text": text, "note": losses.get(str(key), standing.get(key, ""))}
            for key, text in sound_lines(reply.blocks, keys).items()
        }

    def wording(self, key: int) -> Wording:
        return next(each for each in self.rows[self._hosts[key]].wordings if each.key == key)

    def keys_of(self, passage: Iterable[Block]) -> list[int]:
        """The keys of some source blocks, with those that were added to them."""
        return [each.key for block in passage for each in self.rows[block.key].wordings]

    def findings(self, entries: Entries) -> list[Finding]:
        """What would block if these entries were taken."""
        if not entries:
            return []
        found = blocking(_overlaid(self.rows.values(), entries), entries, self.standards)
        return [finding for finding in found if not self._is_of_kept_words(finding)]

    def _is_of_kept_words(self, finding: Finding) -> bool:
        """A speech is gated whole, but a writer cannot mend the part that it has no id for."""
        if finding.key is None or finding.key not in self.kept:
            return False
        row = folded(self.rows[self._hosts[finding.key]])
        return any(block and finding.quote in block.shown for block in (row.source, row.target))

    def blocked_keys(self, entries: Entries) -> set[int]:
        """The entries in a speech or block that has a blocking finding."""
        at_fault = {found.key for found in self.findings(entries)}
        speeches = (set(self.keys_of(passage)) for passage in passages(self.blocks))
        return {key for keys in speeches if keys & at_fault for key in keys if key in entries}

    def leave_gaps(self, reasons: Mapping[int, str]) -> None:
        self.take({key: {"text": "", "note": reason} for key, reason in reasons.items()})

    def take(self, entries: Entries) -> None:
        self.entries |= entries
        touched = (self.rows[key] for key in {self._hosts[key] for key in entries})
        self.rows |= {row.key: row for row in _overlaid(touched, entries)}

    def result(self) -> dict[str, Any]:
        background, story = self.step.inputs["background"], self.story
        written = (
            scene for scene in story.scenes if not self.entries.keys().isdisjoint(scene.keys)
        )
        return {
            "section": self.section,
            "blocks": self.entries,
            "lock_revision": self.standards.lock_revision,
            "bases": {s.key: story.basis(s) for s in written if s.key in story.contracts},
            "answered": [pk for pk, key, _ in background["answers"] if key in self.entries],
            "precedents": [pk for pk, text in background["precedents"] if text in self._told],
        }
