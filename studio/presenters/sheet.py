"""The reader's sheet for one person: a version under their edits, with everything in its margin.

Each section has a stamp of all that it is drawn from. A page that refreshes sends its stamps, and
only the sections that differ are drawn again. People whose stamps agree share one drawing.
"""

from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import F, OuterRef
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from agents.evaluation.standing import to_confirm
from review.models import Verdict
from review.services.comparison import Pair
from review.services.corrections import Correction
from review.services.succession import Change
from review.services.threads import Thread, shared_threads, threads_at
from studio.presenters.auditors import changes_in
from studio.presenters.cards import Cards
from studio.presenters.grid import Grid, joined, stamp_of
from studio.presenters.reader import Line, Section, lay_out
from translation.models import Approval, Edit, Finding, Person, SceneMark, Version, Waiver
from translation.screenplay.model import scenes
from translation.screenplay.rows import Row, by_section, hosts
from translation.screenplay.scenes import Scene, scene_by_block, scenes_of
from translation.screenplay.wordings import with_wordings
from translation.services.copies import WorkingCopy, copy_of, others_copies
from translation.services.drafts import draft_rows
from translation.services.gating import GateReport, shared_report
from translation.services.live_gating import findings_in_copy
from translation.services.memos import memo, standards_stamp, tally, turn_at
from translation.services.protection import marks_of, protected_keys
from translation.services.standards import Standards, shared_standards
from translation.services.versions import version_rows


class Unsaved(NamedTuple):
    """Somebody's wording of a row, beside the version's."""

    person: Person
    pair: Pair


class Part(NamedTuple):
    number: int
    stamp: str
    html: SafeString | None
    """None if the page has it already."""


_TALLIES = Version.objects.values(
    approved=tally(Approval.objects.filter(version__translation=OuterRef("translation"))),
    judged=tally(Verdict.objects.filter(version=OuterRef("pk"))),
    marked=tally(SceneMark.objects.filter(translation=OuterRef("translation"))),
    edited=tally(Edit.objects.filter(translation=OuterRef("translation"))),
)

Drawing = dict[str, SafeString]
"""A section's head and scenes, by their stamps."""


class Sheet:
    def __init__(self, version: Version, person: Person, can: Collection[str]) -> None:
        self.version, self.person, self.can = version, person, can
        self.translation = translation = version.translation
        self.is_current = version.pk == translation.current_id
        self.editable = self.is_current and "translate" in can
        self.stored = version_rows(version)
        self.copy = WorkingCopy(version, person, (), self.stored)
        self.tallies = _TALLIES.get(pk=version.pk)
        self.others: list[WorkingCopy] = []
        if self.is_current and self.tallies["edited"]:
            self.copy = copy_of(translation, person) if self.editable else self.copy
            self.others = others_copies(translation, person)
        self._sections = by_section(self.copy.rows)
        self._grid, self._cards = Grid(translation), Cards(translation)

    @cached_property
    def held_to(self) -> object:
        return standards_stamp(self.translation)

    @cached_property
    def standards(self) -> Standards:
        return shared_standards(self.translation, self.held_to)

    @cached_property
    def gates(self) -> GateReport:
        return shared_report(self.version, self.held_to)

    @property
    def approvals(self) -> int:
        return int(self.tallies["approved"])

    @cached_property
    def threads(self) -> Sequence[Thread]:
        return shared_threads(self.version)

    @cached_property
    def corrections(self) -> list[Correction]:
        return to_confirm(self.version)

    @cached_property
    def _corrected(self) -> dict[int, list[Correction]]:
        """By the first row that each changed."""
        found: dict[int, list[Correction]] = {}
        for correction in self.corrections:
            found.setdefault(correction.keys[0], []).append(correction)
        return found

    @cached_property
    def _scenes(self) -> dict[int, Scene]:
        """By block. A scene is named by its position, which takes the whole draft to know."""
        draft = self.version.draft_id
        return memo(
            "scenes", self.translation, draft, lambda: scene_by_block(scenes_of(draft_rows(draft)))
        )

    @cached_property
    def _found(self) -> dict[int | None, list[tuple[Finding, Waiver | None]]]:
        found: dict[int | None, list[tuple[Finding, Waiver | None]]] = {}
        for finding, waiver in self.gates.findings:
            found.setdefault(finding.key, []).append((finding, waiver))
        return found

    @cached_property
    def _marks(self) -> dict[int, str]:
        count = self.tallies["marked"]
        return memo("marks", self.translation, count, lambda: marks_of(self.translation))

    @cached_property
    def _conflicts(self) -> dict[int, Pair]:
        rows = _among(self.stored, self.copy.conflicts)
        return {r.key: _marked(r, with_wordings(r, self.copy.conflicts[r.key].mine)) for r in rows}

    @cached_property
    def _unsaved(self) -> dict[int, list[Unsaved]]:
        found: dict[int, list[Unsaved]] = {}
        for copy in self.others:
            for was, now in zip(self.stored, copy.rows, strict=True):
                if now.key in copy.changed and (pair := _marked(was, now)).changed:
                    found.setdefault(now.key, []).append(Unsaved(copy.person, pair))
        return found

    def parts(self, known: Collection[str] = ()) -> list[Part]:
        stamps = self._stamps()
        # What each person last had. A translator comes back from a comparison or a search to
        # nearly the same sheet, and one person's note makes everyone want the same scene.
        kept: dict[int, dict[str, Drawing]] = memo("sheets", self.translation, None, dict)
        with turn_at(("sheet", self.translation.pk)):
            sections = {stamp: each for theirs in kept.values() for stamp, each in theirs.items()}
            drawn = {stamp: sections[stamp] for stamp in stamps.values() if stamp in sections}
            at_hand = {*known, *drawn}
            wanted = [number for number, stamp in stamps.items() if stamp not in at_hand]
            rows = [row for number in wanted for row in self._sections[number]]
            for section, protected in self._laid_out(rows, self.threads):
                drawn[stamps[section.number]] = self._drawing(section, protected, sections.values())
            kept[self.person.pk] = drawn
        return [
            Part(number, stamp, None if stamp in known else joined(drawn[stamp].values()))
            for number, stamp in stamps.items()
        ]

    def _drawing(self, section: Section, protected: set[int], others: Iterable[Drawing]) -> Drawing:
        """Scenes that differ from another drawing's in no note are taken from there."""
        at_hand, drawing = ChainMap(*others), {"head": self._head(section)}
        for lines in section.scenes:
            shown = [(e.key, e.source, e.target, [*map(_growth, e.threads)]) for e in lines]
            stamp = stamp_of((self._stamps_without_notes[section.number], shown))
            drawing[stamp] = at_hand.get(stamp) or self._body(section, lines, protected)
        return drawing

    def around(self, row: Row | None, section: int) -> SafeString:
        """The scene that holds a row or, with none, the head of the section.

        It confirms a save, so new findings are left to the refresh that follows.
        """
        rows, anchors = self._sections[section], self.version.anchors.filter(section=section)
        # A quote that runs over several blocks may run in from another scene.
        if row and not anchors.exclude(start_key=None).exclude(start_key=F("end_key")).exists():
            groups = ({block.key for block in each} for each in scenes(r.source for r in rows))
            keys = next(keys for keys in groups if row.key in keys)
            rows = [each for each in rows if each.key in keys]
            owners = hosts(each for each in self.stored if each.key in keys)
            anchors = anchors.filter(start_key__in=owners)
        ((laid, protected),) = self._laid_out(rows, threads_at(self.version, anchors), at_once=True)
        if row is None:
            return self._head(laid)
        holding = (lines for lines in laid.scenes if any(e.row.key == row.key for e in lines))
        return joined(self._body(laid, lines, protected) for lines in holding)

    def _stamps(self) -> dict[int, str]:
        facts: dict[int, list[object]] = {n: [s] for n, s in self._stamps_without_notes.items()}
        for thread in self.threads:
            facts[thread.anchor.section].append(_growth(thread))
        return {number: stamp_of(each) for number, each in facts.items()}

    @cached_property
    def _stamps_without_notes(self) -> dict[int, str]:
        common = stamp_of(
            (
                (self.version.pk, self.gates.examination.pk, self.tallies["judged"]),
                (self.approvals, self.standards.waived),
                (self.editable, "translate" in self.can, get_language()),
            )
        )
        facts: dict[int, list[object]] = {number: [number, common] for number in self._sections}
        for row in _among(self.stored, self._corrected):
            facts[row.section].append([each.answer.pk for each in self._corrected[row.key]])
        special = {*self.copy.changed, *self._conflicts, *self._unsaved, *self._marks}
        held_to = self.copy.changed and stamp_of(self.held_to)
        for row in _among(self.copy.rows, special):
            mine = (row, held_to) if row.key in self.copy.changed else self._conflicts.get(row.key)
            theirs = [(each.person.pk, each.pair.new) for each in self._unsaved.get(row.key, ())]
            facts[row.section].append((row.key, mine, theirs, self._marks.get(row.key)))
        return {number: stamp_of(each) for number, each in facts.items()}

    def _laid_out(
        self, rows: Sequence[Row], threads: Iterable[Thread], *, at_once: bool = False
    ) -> list[tuple[Section, set[int]]]:
        if not rows:
            return []
        edited = {row.section for row in rows if row.key in self.copy.changed}
        if edited:
            new = {row.key: row for row in rows if row.section in edited}
            change = Change([row for row in self.stored if row.key in new], list(new.values()))
            threads = [
                replace(each, anchor=change.move(each)) if each.anchor.section in edited else each
                for each in threads
            ]
        findings = self._findings([None, *(row.key for row in rows)], rows if at_once else None)
        protected = protected_keys(self.translation, rows)
        sections = lay_out(rows, threads, self.version.verdicts.all(), findings)
        return [(section, protected) for section in sections]

    def findings_on(self, keys: Iterable[int]) -> list[Finding]:
        return [each for each, waiver in self._findings(keys) if not waiver]

    def _findings(
        self, keys: Iterable[int | None], known_in: Sequence[Row] | None = None
    ) -> Iterator[tuple[Finding, Waiver | None]]:
        """What the gates found in the version or, in a speech that was edited, find now."""
        live = findings_in_copy(self.copy, self.standards, self.held_to, known_in)
        for key in keys:
            stored = self._found.get(key, [])
            if key is None or key not in live:
                yield from stored
                continue
            known = {each[0].fingerprint: each for each in stored}
            for found in live[key]:
                if found.fingerprint in known or found.fingerprint not in self.standards.waived:
                    yield known.get(found.fingerprint, (found, None))

    def _head(self, section: Section) -> SafeString:
        body = joined(self._margin(0, section.unplaced, section.findings, set()))
        return self._draw(f"section-{section.number}", section=section, head=True, body=body)

    def _body(self, section: Section, lines: list[Line], protected: set[int]) -> SafeString:
        rows = _among(self._sections[section.number], {line.row.key for line in lines})
        played = {scene.key: scene for scene in scenes_of(rows)}
        scene = next((played[line.key] for line in lines if line.key in played), None)
        return self._draw(
            f"scene-{lines[0].key}",
            section=section,
            body=joined(html for line in lines for html in self._line(line, protected)),
            scene=scene,
            name=scene and self._scenes[scene.key].name,
            status=scene and scene_status(scene, self._marks),
        )

    def _line(self, line: Line, protected: set[int]) -> Iterator[SafeString]:
        """What floats in a line's margin comes before it."""
        key, row = line.key if line.wording else 0, line.row.key
        context = {"sheet": self, "translation": self.translation, "key": key}
        if pair := self._conflicts.get(key):
            yield render_to_string("parts/conflict.html", {**context, "pair": pair})
        for correction in self._corrected.get(key, ()):
            shown = {"correction": correction, "pairs": changes_in(correction, self.stored)}
            yield render_to_string("parts/correction.html", context | shown)
        yield from self._margin(key, line.threads, line.findings, protected)
        for theirs in self._unsaved.get(key, ()):
            yield render_to_string("parts/theirs.html", context | theirs._asdict())
        yield self._grid.line(
            line, unsaved=row in self.copy.changed, disputed=row in self._conflicts
        )

    def _margin(
        self,
        key: int,
        threads: Iterable[Thread],
        findings: Iterable[tuple[Finding, Waiver | None]],
        protected: set[int],
    ) -> Iterator[SafeString]:
        for finding, waiver in findings:
            yield self._cards.finding(finding, waiver, key)
        for thread in threads:
            held = key in protected and thread.is_open and not thread.is_persons
            yield self._cards.note(thread, key, held=held)

    def _draw(self, region: str, **context: Any) -> SafeString:
        context |= {"sheet": self, "translation": self.translation, "region": region}
        html = render_to_string("parts/scene.html", context).strip()
        # The stamp lets a page tell a changed scene without comparing its markup.
        return SafeString(html.replace('data-stamp=""', f'data-stamp="{stamp_of(html)}"', 1))


def scene_status(scene: Scene, marks: dict[int, str]) -> str:
    if scene.key not in marks:
        return "open"
    return "done" if marks[scene.key] == scene.digest else "changed"


def _growth(thread: Thread) -> tuple[int, int]:
    return thread.note.pk, len(thread.events)


def _among(rows: Iterable[Row], keys: Collection[int]) -> list[Row]:
    return [row for row in rows if row.key in keys] if keys else []


def _marked(old: Row, new: Row) -> Pair:
    pair = Pair.of(old, new)
    pair.mark_edits()
    return pair
