"""Keeping audits, and finding the one that holds for each scene of a version."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from review.models import Audit, NoteEvent, Publication
from review.points import Point
from review.services.notes import Author, record
from review.services.objections import Registrar, reaching
from translation.models import Translation, Version
from translation.phrases import phrase
from translation.screenplay.contracts import Story
from translation.screenplay.scenes import Scene

AUDITOR = Author("Auditor", "auditor")
_INHERITED = ("reading", "examined", "model", "prompts")


def audits_of(version: Version, scenes: Iterable[Scene]) -> dict[int, Audit]:
    """By scene, the audit that holds on a version, even if its contract was since corrected."""
    published = Publication.objects.filter(reaching(version)).values("audit")
    return _latest(Audit.objects.filter(pk__in=published), scenes)


def _latest(audits: QuerySet[Audit], scenes: Iterable[Scene]) -> dict[int, Audit]:
    digests = {scene.key: scene.digest for scene in scenes}
    found = audits.filter(digest__in=digests.values())
    return {audit.scene: audit for audit in found if digests.get(audit.scene) == audit.digest}


def awaiting_audit(translation: Translation, story: Story, scenes: Sequence[Scene]) -> list[Scene]:
    """The same words are not paid for twice, in whichever version they were audited."""
    audits = _latest(translation.audits.all(), scenes)
    return [
        scene
        for scene in scenes
        if scene.key in story.contracts and scene.is_translated
        if scene.key not in audits or audits[scene.key].basis != story.basis(scene)
    ]


def store_audit(translation: Translation, story: Story, scene: Scene, **found: Any) -> Audit:
    return translation.audits.create(
        scene=scene.key, digest=scene.digest, basis=story.basis(scene), **found
    )


def inherit_audits(
    parent: Version, child: Version, old: Story, new: Story, keys: Collection[int]
) -> None:
    """Keep these scenes' audits through a new draft that only recut or reordered their basis."""
    before = {scene.key: scene for scene in old.scenes if scene.key in keys}
    audits = audits_of(parent, before.values())
    renewed = []
    for scene in new.scenes:
        audit = audits.get(scene.key)
        if not audit or audit.basis != old.basis(before[scene.key]):
            continue
        if (audit.digest, audit.basis) != (scene.digest, new.basis(scene)):
            points = [Point(*stored) for stored in audit.points]
            # A finding whose line was joined to another is kept, on the scene as a whole.
            points = [
                point._replace(keys=[key for key in point.keys if key in scene.keys] or scene.keys)
                for point in points
            ]
            kept = {name: getattr(audit, name) for name in _INHERITED}
            store_audit(child.translation, new, scene, points=points, **kept)
            renewed.append(scene)
    if renewed:
        publish_audits(child, renewed)


@transaction.atomic
def publish_audits(version: Version, scenes: Sequence[Scene]) -> None:
    """Note what new audits found, and close the notes of earlier ones that they did not."""
    registrar = Registrar(version, scenes, "audit", AUDITOR)
    published = audits_of(version, scenes).values()
    for audit in _latest(version.translation.audits.all(), scenes).values():
        if audit in published:
            continue
        audit.publications.create(version=version)
        entered = registrar.enter((Point(*stored) for stored in audit.points), audit)
        earlier = (old for old in registrar.earlier if registrar.scene_of(old) == audit.scene)
        outlived = {old.note_id for old in earlier}
        for note_id in sorted(outlived - {objection.note_id for objection in entered}):
            thread = registrar.threads.get(note_id)
            # A note that a person has touched is theirs to close.
            if thread and thread.is_open and not thread.is_touched:
                said = phrase("The scene was audited again, and this was not found.")
                record(version, thread.note, NoteEvent.Action.RESOLVE, AUDITOR, said)
