"""Keeping audits, and finding the one that holds for each scene of a version."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from review.models import Audit, NoteEvent, Publication
from review.points import Point
from review.services.notes import Author, record
from review.services.objections import Registrar, reaching
from translation.models import Translation, Version
from translation.screenplay.contracts import Story
from translation.screenplay.scenes import Scene

AUDITOR = Author("Auditor", "auditor")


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
        outlived = {old.note_id for old in registrar.earlier if old.scene == audit.scene}
        for note_id in sorted(outlived - {objection.note_id for objection in entered}):
            thread = registrar.threads.get(note_id)
            # A note that a person has touched is theirs to close.
            if thread and thread.is_open and not thread.is_touched:
                said = "The scene was audited again, and this was not found."
                record(version, thread.note, NoteEvent.Action.RESOLVE, AUDITOR, said)
