"""Keeping audits, and finding the one that holds for each scene of a version."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from review.models import Audit, NoteEvent
from review.points import Point
from review.services.notes import Author, record
from review.services.objections import Registrar
from translation.models import Translation, Version
from translation.screenplay.contracts import Story
from translation.screenplay.scenes import Scene

AUDITOR = Author("Auditor", "auditor")


def audits_of(translation: Translation, scenes: Iterable[Scene]) -> dict[int, Audit]:
    """By scene, the latest audit of these very words, even if its contract was since corrected."""
    digests = {scene.key: scene.digest for scene in scenes}
    found = translation.audits.filter(digest__in=digests.values())
    return {audit.scene: audit for audit in found if digests.get(audit.scene) == audit.digest}


def awaiting_audit(translation: Translation, story: Story, scenes: Sequence[Scene]) -> list[Scene]:
    audits = audits_of(translation, scenes)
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
    for audit in audits_of(version.translation, scenes).values():
        if audit.objections.exists():
            continue
        entered = registrar.enter((Point(*stored) for stored in audit.points), audit)
        outlived = {old.note_id for old in registrar.earlier if old.scene == audit.scene}
        for note_id in sorted(outlived - {objection.note_id for objection in entered}):
            thread = registrar.threads.get(note_id)
            # A note that a person has touched is theirs to close.
            if thread and thread.is_open and not any(event.person_id for event in thread.events):
                said = "The scene was audited again, and this was not found."
                record(version, thread.note, NoteEvent.Action.RESOLVE, AUDITOR, said)
