"""Which steps a run has, and what each waits for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Q

from agents.evaluation.leak import sampling
from agents.evaluation.leak.source import typed
from agents.evaluation.leak.standing import is_due
from agents.models import Evaluation, Run, Step
from agents.roles.investor import INVESTORS
from translation.models import Draft, Glossary
from translation.screenplay.model import Kind, passages
from translation.screenplay.scenes import scenes_of
from translation.screenplay.sections import pages
from translation.services.drafts import (
    difference_between,
    draft_rows,
    drafts_before,
    section_numbers,
)
from translation.services.inheritance import catch_up

EXTRACTED_AT_ONCE = 2
"""How many sections each extractor reads."""
PILOT_PAGES = 3


def add_step(
    run: Run,
    kind: str,
    section: int = 0,
    *,
    needs: Sequence[Step] = (),
    interactive: bool = False,
    **inputs: Any,
) -> Step:
    waits = any(need.status != Step.Status.DONE for need in needs)
    status = Step.Status.BLOCKED if waits else Step.Status.READY
    step = run.steps.create(
        kind=kind, section=section, status=status, interactive=interactive, inputs=inputs
    )
    step.needs.add(*needs)
    return step


def fan_out(step: Step, kind: str, inputs: Iterable[Mapping[str, Any]]) -> None:
    """Add steps that could not be counted beforehand. Whatever waits for `step` waits for them."""
    waiting = list(step.needed_by.all())
    for each in inputs:
        add_step(step.run, kind, **each).needed_by.add(*waiting)


def unadvised_sections(run: Run) -> list[int]:
    advised = _advised(run, run.written.draft)
    return [section for section in section_numbers(run.written.draft) if section not in advised]


def _advised(run: Run, draft: Draft) -> set[int]:
    steps = Step.objects.filter(run__translation=run.translation, run__version__draft=draft)
    return set(steps.filter(kind="culture", result__advised=True).values_list("section", flat=True))


def _ranges(sections: list[int]) -> list[list[int]]:
    starts = range(0, len(sections), EXTRACTED_AT_ONCE)
    return [sections[start : start + EXTRACTED_AT_ONCE] for start in starts]


class Graph:
    def __init__(self, run: Run, stages: Collection[str]) -> None:
        self.run, self.stages = run, stages
        self.draft = run.draft
        self.sections = section_numbers(self.draft)
        self.scopes: dict[int, list[int]] = {}
        """By section, the only blocks that its judges are to read."""

    def _add(self, kind: str, section: int = 0, *needs: Step, **inputs: Any) -> Step:
        if section in self.scopes:
            inputs["scope"] = self.scopes[section]
        return add_step(self.run, kind, section, needs=needs, **inputs)

    def translation(self) -> None:
        glossary, contracts = self._glossary(), self._contracts()
        step = self._add("names", 0, *glossary)
        if "contracts" in self.stages:
            step = self._add("propose", 0, step, *contracts)
        if "pilot" in self.stages and (keys := self._pilot_keys()):
            step = self._add("approval", 0, self._add("pilot", 1, step, keys=keys))
        start = step
        written: list[Step] = []
        for section in self.sections:
            step = self._add("translate", section, step)
            polishing = "polish" in self.stages
            written = [step, self._add("polish", section, *written, step)] if polishing else [step]
        culture = self._culture(start)
        self.judges([self._add("assemble", 0, *written)], culture)

    def existing_version(self) -> None:
        self.judges([], self._culture(), contracts=self._contracts())

    def contracts(self) -> list[Step]:
        """Only the contracts that are missing, for an evaluation to wait for."""
        return self._contracts()

    def judges(
        self,
        written: Sequence[Step],
        culture: Sequence[Step] = (),
        *,
        contracts: Sequence[Step] = (),
        only_changed: bool = False,
    ) -> None:
        """Everything that follows assembly, side by side, and then the director."""
        judging: list[Step] = []
        if "audit" in self.stages:
            for section in self.sections:
                blind = self._add("blind", section, *written, *contracts)
                judging.append(self._add("audit", section, blind))
        if "screening" in self.stages:
            seated = self._add("seat", 0, *written, *contracts, *culture)
            after = [self._add(kind, 0, seated) for kind in ("grade", "baseline")]
            judging.append(self._add("screening", 0, *after))
        for kind in ("acting", "adviser", "format"):
            if kind in self.stages:
                judging += [self._add(kind, section, *written) for section in self.sections]
        others = self._cold_review(written, only_changed)
        if "investors" in self.stages:
            others += [self._add("investor", 0, *written, investor=name) for name in INVESTORS]
        others += self._leak(*written, *contracts)
        if "arbitration" in self.stages:
            ruled = self._add("arbitrate", 0, *written, *contracts, *judging)
            if "correction" in self.stages:
                self._add("trial", 0, ruled, *others)

    def leak_test(self, evaluation: Evaluation, ready: Sequence[Step]) -> Step:
        """The steps of a leak test, of packets that can be had after `ready`. Returns the last."""
        script, ours = typed(draft_rows(self.draft.pk), numbered=True), evaluation.pk
        # As a stage, it spends nothing on a translation that is cancelled before it is written.
        first = ready if self.run.version else ()
        step = self._add(
            "leak_find", 0, *first, evaluation=ours, forecast=[sampling.finding(script)]
        )
        step = self._add("leak_packets", 0, step, *ready, evaluation=ours)
        forecast = sampling.before_the_cut_is_known(script, evaluation.size)
        step = self._add("leak_seat", 0, step, evaluation=ours, forecast=forecast)
        return self._add("leak_score", 0, step, evaluation=ours)

    def _leak(self, *ready: Step) -> list[Step]:
        if "leak" not in self.stages or not is_due(self.draft):
            return []
        evaluation = self.run.evaluations.create(
            kind=Evaluation.Kind.LEAK,
            draft=self.draft,
            version=self.run.version,
            seed=1,
            size=sampling.default_size(self.run.engine),
            options={"plant_spoiler": False},
            created_by=self.run.created_by,
        )
        return [self.leak_test(evaluation, ready)]

    def _cold_review(self, written: Sequence[Step], only_changed: bool) -> list[Step]:
        if "cold_review" not in self.stages:
            return []
        given = set(self.run.written.verdicts.values_list("section", "reviewer"))
        return [
            self._add("review", section, *written, reviewer=reviewer, only_changed=only_changed)
            for section in self.sections
            for reviewer in self.run.seat.reviewers
            if (section, reviewer["name"]) not in given
        ]

    def _shared(self, kind: str, section: int = 0) -> Step | None:
        """Another language's step. Text is never passed to an engine that was not chosen for it."""
        on_draft = Q(version__draft=self.draft) | Q(evaluations__draft=self.draft)
        others = Run.objects.filter(on_draft, status__in=Run.UNDER_WAY, engine=self.run.engine)
        undone = Step.objects.filter(run__in=others).exclude(status=Step.Status.DONE)
        return undone.filter(kind=kind, section=section).first()

    def _glossary(self, *, inherited: bool = False) -> list[Step]:
        """The step that will give the draft a glossary, unless it has one or one was supplied.

        With `inherited`, only if an earlier draft's glossary spares reading the whole script.
        """
        if self.run.translation.has_glossary or Glossary.objects.filter(draft=self.draft).exists():
            return []
        if shared := self._shared("glossary"):
            return [shared]
        earlier = Glossary.objects.filter(draft__in=drafts_before(self.draft))
        if last := earlier.order_by("draft__number").last():
            revised = difference_between(last.draft, self.draft).revised
            changed = [row for row in draft_rows(self.draft.pk) if row.key in revised]
            extracts = [
                self._add("extract", sections=r, scope=[c.key for c in changed if c.section in r])
                for r in _ranges(sorted({row.section for row in changed}))
            ]
            return [self._add("glossary", 0, *extracts, inherits=last.pk, scope=sorted(revised))]
        if inherited:
            return []
        extracts = [self._add("extract", sections=r) for r in _ranges(self.sections)]
        return [self._add("glossary", 0, *extracts)]

    def _contracts(self) -> list[Step]:
        """The director's step for each section that has a scene with no contract."""
        if "contracts" not in self.stages:
            return []
        catch_up(self.draft)
        signed = set(self.draft.contracts.values_list("scene", flat=True))
        scenes = scenes_of(draft_rows(self.draft.pk))

        def readers(section: int) -> list[Step]:
            # A reader whose findings are already stored finishes without a call.
            wanted = (("structure", 0), ("detail", section), ("address", section))
            return [self._shared(*each) or self._add(*each) for each in wanted]

        return [
            self._shared("direct", section) or self._add("direct", section, *readers(section))
            for section in sorted({scene.section for scene in scenes if scene.key not in signed})
        ]

    def _culture(self, *needs: Step) -> list[Step]:
        if "screening" not in self.stages:
            return []
        sections = unadvised_sections(self.run)
        before = next((d for d in drafts_before(self.draft) if _advised(self.run, d)), None)
        if not before or not sections:
            return [self._add("culture", section, *needs) for section in sections]
        advised = _advised(self.run, before)
        was = [scene for scene in scenes_of(draft_rows(before.pk)) if scene.section in advised]
        now = scenes_of(draft_rows(self.draft.pk))
        unchanged = difference_between(before, self.draft).unchanged(was, now)
        changed = [scene for scene in now if scene.key not in unchanged]
        return [
            self._add(
                "culture",
                section,
                *needs,
                inherits=before.pk,
                scope=[key for scene in changed if scene.section == section for key in scene.keys],
            )
            for section in sections
        ]

    def _pilot_keys(self) -> list[int]:
        """The first section's most talkative scene, or its first few pages."""
        candidates = []
        for scene in scenes_of(draft_rows(self.draft.pk, self.sections[0])):
            blocks, *rest = passages(scene.source)
            for passage in rest:
                if len(blocks) > 1 and pages([*blocks, *passage]) > PILOT_PAGES:
                    break
                blocks += passage
            candidates.append(blocks)
        best = max(candidates, key=lambda s: sum(b.kind is Kind.DIALOGUE for b in s), default=[])
        return [block.key for block in best]
