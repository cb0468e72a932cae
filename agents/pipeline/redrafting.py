"""The run that brings a translation up to the latest draft, by redoing only what changed."""

from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.budget import checked_budget
from agents.models import Run, Step
from agents.pipeline.graph import Graph, add_step
from agents.pipeline.plans import begin_run, hold, why_busy, why_translating
from agents.pipeline.sharing import rehome
from review.services.redrafts import Redraft
from translation.errors import Conflict
from translation.models import Person, Translation, Version
from translation.screenplay.model import Kind
from translation.screenplay.rows import Row, by_section
from translation.screenplay.scenes import scenes_of
from translation.screenplay.spelling import is_studio_owned
from translation.services.drafts import cast_in
from translation.services.versions import begin_version

_BY_SCENE = ("cold_review", "acting", "adviser", "format")
"""The stages that can judge a scene alone. A screening and the investors need the whole film."""


def why_not_redraft(translation: Translation) -> str:
    current = translation.current
    if current is None:
        return _("There is no translation to bring up to date yet.")
    if current.draft == translation.work.drafts.latest():
        return _("This translation already follows the latest draft.")
    return why_busy(current) or why_translating(translation)


@transaction.atomic
def start_redraft(
    translation: Translation,
    person: Person | None = None,
    *,
    budget: Decimal | None = None,
    estimate_first: bool = False,
) -> Run:
    translation = hold(translation.pk)
    if reason := why_not_redraft(translation):
        raise Conflict(reason)
    parent, draft = translation.current, translation.work.drafts.latest()
    assert parent is not None
    seat = parent.seat
    version = begin_version(seat, draft, Version.Origin.NEW_DRAFT, parent=parent, person=person)
    run = begin_run(
        seat, person, version, parent, estimate_first=estimate_first, budget=checked_budget(budget)
    )
    # Every draft has a leak test of its own.
    stages = [name for name in (*_BY_SCENE, "leak") if name in seat.stages]
    audited = translation.audits.exists()
    if parent.draft.contracts.exists() and (audited or "contracts" in seat.stages):
        stages += ["contracts"] + ["audit"] * audited
    _RedraftGraph(run, stages).changes()
    rehome(translation.work_id)
    return run


class _RedraftGraph(Graph):
    def changes(self) -> None:
        redraft = Redraft(self.run.written)
        rows = redraft.transplant.rows
        changed = [scene for scene in scenes_of(rows) if scene.key not in redraft.unchanged]
        judged = {key for scene in changed for key in scene.keys}
        # The title page, a Fountain note and a heading with nothing under it are in no scene.
        scope = judged | redraft.difference.revised | redraft.transplant.earlier.keys()
        ours = [row for row in rows if row.key in scope]
        scope_keys = [row.key for row in ours]

        contracts = self._contracts()
        ready = [self._add("names", 0, *self._glossary(inherited=True), scope=scope_keys)]
        known = {name.upper() for name in cast_in(redraft.parent.draft)}
        cues = (row.source.text for row in ours if row.source.kind is Kind.CHARACTER)
        newcomers = sorted({name for name in cues if name.upper() not in known})
        if newcomers and "contracts" in self.stages:
            ready = [
                self._add("propose", 0, *ready, *contracts, scope=scope_keys, newcomers=newcomers)
            ]
        steps: dict[int, Step] = {}
        for section, section_rows in by_section(ours).items():
            if inputs := self._to_write(section_rows, redraft):
                # As in a revision, a section waits only for the one just before it.
                before = [steps[section - 1]] if section - 1 in steps else []
                steps[section] = self._add(
                    "translate", section, *ready, *contracts, *before, **inputs
                )
        assemble = add_step(self.run, "assemble", needs=[*ready, *contracts, *steps.values()])
        self.scopes = {
            section: [row.key for row in each]
            for section, each in by_section(row for row in ours if row.key in judged).items()
        }
        self.sections = list(self.scopes)
        self.judges([assemble])

    def _to_write(self, rows: list[Row], redraft: Redraft) -> dict[str, Any]:
        language, earlier = self.draft.work.language, redraft.transplant.earlier
        keys = [r.key for r in rows if not r.target and not is_studio_owned(r.source, language)]
        if not keys:
            return {}
        # A changed scene in which only cues changed, or lines were cut, has nothing to translate.
        idle = {k for s in scenes_of(rows) if set(keys).isdisjoint(s.keys) for k in s.keys}
        return {
            "scope": [row.key for row in rows if row.key not in idle],
            "write": keys,
            "earlier": [
                [key, was.source.marked, was.target.marked, was.by_person]
                for key in keys
                if (was := earlier.get(key)) and was.target
            ],
        }
