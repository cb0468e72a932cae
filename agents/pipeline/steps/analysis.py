"""Three readers go through the source side by side, and the director signs the contracts."""

from collections.abc import Sequence
from typing import Any

from agents.calls import ask
from agents.merging import Findings, directed
from agents.packets.analysis import DirectorPacket, Passage, SourcePacket
from agents.packets.redrafting import RereadPacket
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import by_scenes
from agents.roles.address import ADDRESS
from agents.roles.base import R, Role, key_of
from agents.roles.detail import DETAIL
from agents.roles.director import DIRECTOR
from agents.roles.structure import STRUCTURE
from translation.models import Draft
from translation.phrases import phrase
from translation.screenplay.scenes import Scene, scenes_of
from translation.screenplay.spelling import lacks_setting
from translation.services.contracts import add_contracts, earlier_facts
from translation.services.drafts import draft_rows
from translation.services.inheritance import INHERITED

NO_BEATS = phrase(
    "No reply gave their beats. Run the contracts stage again, or write them by hand."
)
_READERS: dict[str, Role[SourcePacket, Any]] = {r.name: r for r in (STRUCTURE, DETAIL, ADDRESS)}


def read(claim: Claim) -> None:
    role, section = _READERS[claim.step.kind], claim.step.section
    draft = claim.step.run.draft
    language = draft.work.language
    data: dict[str, list[Any]] = {}

    def attempt(piece: list[Scene]) -> None:
        unset = (s.key for s in piece if role is DETAIL and lacks_setting(s.source[0], language))
        known = dict.fromkeys(fact for scene in piece for fact in facts.get(str(scene.key), ()))
        passages = tuple(map(Passage.of_source, piece))
        packet = RereadPacket(language, passages, tuple(unset), tuple(known))
        for name, entries in ask(claim, role, packet, insist=False).model_dump().items():
            data.setdefault(name, []).extend(entries)

    scenes = scenes_of(draft_rows(draft.pk, section) if section else draft_rows(draft.pk))
    wanted = claim.pinned("scenes", lambda: _unread(draft, role, scenes, section))
    ours = [scene for scene in scenes if scene.key in wanted]
    reread = role is DETAIL and draft.number > 1
    facts = claim.pinned("facts", lambda: _earlier_facts(draft, ours)) if reread else {}
    unread = by_scenes(ours, attempt)
    if role is STRUCTURE and data and findings_of(draft, scenes, 0).structure.sequences:
        # The changed scenes alone do not show the shape of the film.
        data["sequences"] = []
    with claim.finishing({"unjudged": unread}):
        if data:
            draft.analyses.create(role=role.name, section=section, data=data)


def _unread(
    draft: Draft, role: Role[SourcePacket, Any], scenes: Sequence[Scene], section: int
) -> list[int]:
    """No contract can be made without beats, so the detail writer is asked until it gives them."""
    if role is DETAIL:
        drafted = findings_of(draft, scenes, section).drafts()
        signed = set(draft.contracts.values_list("scene", flat=True))
        return [s.key for s in scenes if s.key not in drafted and s.key not in signed]
    stored = [each.data for each in draft.analyses.filter(role=role.name, section=section)]
    if any(INHERITED not in data for data in stored):
        return []
    inherited = {key for data in stored for key in data[INHERITED]}
    return [scene.key for scene in scenes if scene.key not in inherited]


def _earlier_facts(draft: Draft, scenes: Sequence[Scene]) -> dict[str, list[str]]:
    return {str(key): list(map(str, facts)) for key, facts in earlier_facts(draft, scenes).items()}


def findings_of(draft: Draft, scenes: Sequence[Scene], section: int) -> Findings:
    def stored(role: Role[SourcePacket, R], section: int) -> R:
        rows = [row.data for row in draft.analyses.filter(role=role.name, section=section)]
        fields = role.reply_type.model_fields
        return role.reply_type.model_validate(
            {name: [entry for data in rows for entry in data[name]] for name in fields}
        )

    readers = stored(STRUCTURE, 0), stored(DETAIL, section), stored(ADDRESS, section)
    return Findings(draft.work.language, scenes, *readers)


def direct(claim: Claim) -> None:
    draft, section = claim.step.run.draft, claim.step.section
    scenes = scenes_of(draft_rows(draft.pk))
    findings = findings_of(draft, scenes, section)
    drafts = findings.drafts()
    signed = claim.pinned("signed", lambda: list(draft.contracts.values_list("scene", flat=True)))
    unsigned = [s for s in scenes if s.section == section and s.key not in signed]
    ours = [scene for scene in unsigned if scene.key in drafts]
    # Where the director will not answer, the dramaturg's draft is still worth auditing against.
    contracts = {scene.key: drafts[scene.key] for scene in ours}

    def attempt(piece: list[Scene]) -> None:
        passages = tuple(Passage.of_source(scene, drafts[scene.key]) for scene in piece)
        packet = DirectorPacket(
            findings.language, passages, drafts, findings.outline(), findings.relationships()
        )
        for direction in ask(claim, DIRECTOR, packet, insist=False).scenes:
            if (key := key_of(direction.scene)) in (scene.key for scene in piece):
                contracts[key] = directed(drafts[key], direction)

    undrafted = {scene.key: NO_BEATS for scene in unsigned if scene.key not in drafts}
    undirected = by_scenes(ours, attempt)
    with claim.finishing({"unjudged": undrafted | undirected}):
        add_contracts(draft, contracts)
