"""The pipeline's side of the leak test: it hands over what translators get, as plain text."""

from dataclasses import replace

from agents.models import Call, Evaluation, Step
from agents.pipeline.claims import Claim
from agents.pipeline.context import background_of
from agents.pipeline.relay import Leg, pinned_standards
from agents.roles.translator import TRANSLATOR
from translation.models import Version
from translation.screenplay.rows import by_section
from translation.services.drafts import draft_rows
from translation.services.versions import version_rows


def recorded_steps(version: Version | None) -> dict[int, Step]:
    """By section, the step that last translated this draft for the version or an ancestor."""
    if not version:
        return {}
    lineage = [each for each in version.lineage() if each.draft_id == version.draft_id]
    steps = Step.objects.filter(run__version__in=lineage, kind="translate", status=Step.Status.DONE)
    return {step.section: step for step in steps}


def hand_over(claim: Claim) -> None:
    """The packets for the blocks that the test's first step chose, in order."""
    step = claim.step
    evaluation = Evaluation.objects.get(pk=step.inputs["evaluation"])
    version, draft = evaluation.version, evaluation.draft
    keys = set((step.needs.get(kind="leak_find").result or {}).get("keys", ()))
    claim.pinned("background", lambda: background_of(step.run.translation, draft))
    standards = pinned_standards(claim)
    if version and version.seat.purpose:
        standards = replace(standards, brief={**standards.brief, "purpose": version.seat.purpose})
    rows = version_rows(version) if version else draft_rows(draft.pk)
    translated = recorded_steps(version)

    def rendered(ours: list[int]) -> list[str]:
        leg = Leg(step, standards, rows=rows, keys=set(ours))
        if before := translated.get(leg.section - 1):
            leg.handoff = (before.result or {})["handoff"]
        packet = leg.packet(leg.blocks)
        request = TRANSLATOR.request(packet, [], "", "")
        return [f"{request.system}\n\n{request.prompt}"] if packet.keys else []

    packets: list[str] = []
    counts = {"recorded": 0, "rendered": 0}
    for section, whole in by_section(rows).items():
        ours = [row.key for row in whole if row.key in keys]
        # A call that went past the cut holds the reveal itself.
        past = translated.get(section) if len(ours) == len(whole) else None
        calls = Call.objects.filter(step=past, role=TRANSLATOR.name) if past else ()
        recorded = [f"{call.system}\n\n{call.prompt}" for call in calls]
        # A new draft's translator was given only the scenes that changed.
        complete = past and recorded and "write" not in past.inputs
        made = rendered(ours) if ours and not complete else []
        packets += made + recorded
        counts["recorded"] += len(recorded)
        counts["rendered"] += len(made)
    claim.finish({"packets": packets, **counts})
