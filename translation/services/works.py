"""A work among the others: which it may learn from, its translations, and deleting it."""

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

from translation.errors import BadInput
from translation.languages import get_language
from translation.models import BriefAnswer, Person, Translation, Work
from translation.phrases import phrase
from translation.screenplay.brief import ITEMS
from translation.services.recall import forget
from translation.services.storage import rewrite_files
from translation.signals import announce


def visible_to(person: Person) -> QuerySet[Work]:
    works = Work.objects.all()
    return works if person.is_superuser else works.filter(memberships__person=person)


def works_of_the_same_members(work: Work) -> QuerySet[Work]:
    """Other works that share a member with this one or, like it, have only the owner."""
    others = Work.objects.exclude(pk=work.pk).filter(is_sample=False)
    if people := list(work.memberships.values_list("person", flat=True)):
        return others.filter(memberships__person__in=people).distinct()
    return others.filter(memberships=None)


@transaction.atomic
def translation_into(work: Work, language: str) -> Translation:
    target = get_language(language)
    if target is work.language:
        raise BadInput(
            phrase(
                "The script is already in {language_}. Choose another language.",
                language_=target.name,
            )
        )
    translation, created = work.translations.get_or_create(language_code=target.code)
    if created:
        _inherit_brief(translation)
    return translation


def _inherit_brief(translation: Translation) -> None:
    work = translation.work
    earlier = BriefAnswer.objects.filter(
        translation__language_code=translation.language_code,
        translation__work__lt=work,
        translation__work__is_sample=False,
    ).select_related("translation")
    ours = set(works_of_the_same_members(work).values_list("pk", flat=True))
    latest = {
        answer.item: answer.value
        for answer in earlier.order_by("translation__work_id", "id")
        if not ITEMS[answer.item].confidential or answer.translation.work_id in ours
    }
    for item, value in latest.items():
        if value:
            translation.brief_answers.create(item=item, value=value, confirmed=False)


def delete_work(work: Work) -> bool:
    """Remove a work and everything under it, its entries in the master glossary included.

    Returns whether the database's files could then be written anew without it.
    """
    with transaction.atomic():
        announce(work.pk)
        work.delete()
    forget()
    try:
        return not connection.in_atomic_block and rewrite_files()
    except OperationalError:
        return False
