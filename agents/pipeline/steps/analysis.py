"""Three readers go through the source side by side, and the director signs the contracts."""

from collections.abc import Sequence
from typing import Any

from agents.calls import ask
from agents.merging import Findings, directed
from agents.packets.analysis import DirectorPacket, Passage, SourcePacket
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import by_scenes
from agents.roles.address import ADDRESS
from agents.roles.base import R, Role, key_of
from agents.roles.detail import DETAIL
from agents.roles.director import DIRECTOR
from agents.roles.structure import STRUCTURE
from translation.models import Draft
from translation.screenplay.scenes import Scene, scenes_of
from translation.screenplay.spelling import lacks_setting
from translation.services.contracts import add_contracts
from translation.services.drafts import draft_rows

_READERS: dict[str, Role[SourcePacket, Any]] = {r.name: r for r in (STRUCTURE, DETAIL, ADDRESS)}


def read(claim: Claim) -> None:
    role, section = _READERS[claim.step.kind], claim.step.section
    draft = claim.step.run.written.draft
    language = draft.work.language
    data: dict[str, list[Any]] = {}

    def attempt(piece: list[Scene]) -> None:
        unset = (s.key for s in piece if role is DETAIL and lacks_setting(s.source[0], language))
        packet = SourcePacket(language, tuple(map(Passage.of_source, piece)), tuple(unset))
        for name, entries in ask(claim, role, packet, insist=False).model_dump().items():
            data.setdefault(name, []).extend(entries)

    rows = draft_rows(draft.pk, section) if section else draft_rows(draft.pk)
    unread = by_scenes(scenes_of(rows), attempt)
    with claim.finishing({"unjudged": unread}):
        if data:
            draft.analyses.get_or_create(role=role.name, section=section, defaults={"data": data})


def findings_of(draft: Draft, scenes: Sequence[Scene], section: int) -> Findings:
    def stored(role: Role[SourcePacket, R], section: int) -> R:
        found = draft.analyses.filter(role=role.name, section=section).first()
        nothing: dict[str, list[Any]] = {name: [] for name in role.reply_type.model_fields}
        return role.reply_type.model_validate(found.data if found else nothing)

    readers = stored(STRUCTURE, 0), stored(DETAIL, section), stored(ADDRESS, section)
    return Findings(draft.work.language, scenes, *readers)


def direct(claim: Claim) -> None:
    draft, section = claim.step.run.written.draft, claim.step.section
    scenes = scenes_of(draft_rows(draft.pk))
    findings = findings_of(draft, scenes, section)
    drafts = findings.drafts()
    signed = claim.pinned("signed", lambda: list(draft.contracts.values_list("scene", flat=True)))
    ours = [s for s in scenes if s.section == section and s.key in drafts and s.key not in signed]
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

    by_scenes(ours, attempt)
    with claim.finishing():
        add_contracts(draft, contracts)
