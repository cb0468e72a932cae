"""Marking scenes done, approving a version, and recording a delivery."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from translation.errors import BadInput, Conflict
from translation.models import Approval, Delivery, Parcel, Person, Translation, Version
from translation.phrases import phrase
from translation.screenplay.scenes import scenes_of
from translation.screenplay.text import one_line
from translation.screenplay.wordings import wordings_of, words_digest
from translation.services.copies import held_copy
from translation.services.history import record_decision
from translation.signals import announce


@transaction.atomic
def mark_scene(translation: Translation, person: Person, key: int, digest: str) -> None:
    """Mark a scene done in the words that the person saw. With no digest, take the mark back."""
    copy = held_copy(translation, person)
    scene = next((scene for scene in scenes_of(copy.rows) if scene.key == key), None)
    if scene is None or (digest and digest != scene.digest):
        raise Conflict(_("The scene changed in the meantime. Read it again first."))
    if digest and not scene.is_translated:
        raise BadInput(_("A scene with a gap in it is not done."))
    blocks = {k: words_digest(each) for k, each in wordings_of(scene.rows).items() if digest}
    translation.scene_marks.create(scene=key, digest=digest, blocks=blocks, person=person)
    announce(translation.work_id, translation.pk)


@transaction.atomic
def approve_version(
    version: Version, person: Person, outstanding: dict[str, Any], remark: str = ""
) -> Approval:
    """`outstanding` is what the person was shown as still open, failed or not run."""
    approval, created = Approval.objects.get_or_create(
        version=version,
        defaults={"person": person, "remark": one_line(remark), "outstanding": outstanding},
    )
    if not created:
        raise Conflict(_("%(version)s is already approved.") % {"version": version})
    record_decision(version.translation, person, phrase("Approved {version}.", version=version))
    return approval


def checked_recipient(recipient: str) -> str:
    if not one_line(recipient):
        raise BadInput(_("Say who receives it."))
    return one_line(recipient)


@transaction.atomic
def record_delivery(
    approval: Approval, person: Person, recipient: str, name: str, data: bytes
) -> Delivery:
    delivery = approval.deliveries.create(recipient=checked_recipient(recipient), person=person)
    Parcel.objects.create(delivery=delivery, name=name, data=data)
    version = approval.version
    record_decision(
        version.translation,
        person,
        phrase(
            "Delivered {version} to {recipient}.", version=version, recipient=delivery.recipient
        ),
    )
    return delivery
