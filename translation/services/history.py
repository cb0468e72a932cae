"""The record of who decided what."""

from translation.models import Person, Translation
from translation.signals import announce


def record_decision(translation: Translation, person: Person | None, text: str) -> None:
    translation.decisions.create(person=person, text=text)
    announce(translation.work_id, translation.pk)
