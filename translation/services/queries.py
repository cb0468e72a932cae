"""Questions for the producer, and their answers."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from translation.errors import BadInput, Conflict
from translation.models import Draft, Person, Query, Translation, Version
from translation.phrases import phrase
from translation.screenplay.difference import Difference
from translation.screenplay.sections import pages
from translation.screenplay.text import has_words, one_line
from translation.services.drafts import draft_rows
from translation.services.history import record_decision
from translation.signals import announce

FEATURE_PAGES = 40
LINE_CUT = phrase("The line was cut by draft {number}.")


def put_query(translation: Translation, role: str, key: int, question: str, **about: Any) -> None:
    """A question that was already asked about this block is not asked again."""
    if has_words(question):
        translation.queries.get_or_create(
            key=key, question=one_line(question), defaults={"asked_by": role, **about}
        )
        announce(translation.work_id, translation.pk)


@transaction.atomic
def answer_query(query: Query, answer: str, person: Person) -> None:
    query.answer, query.answered_by = one_line(answer), person
    if not query.answer:
        raise BadInput(phrase("Write the answer first."))
    unanswered = Query.objects.filter(pk=query.pk, answer="")
    if not unanswered.update(answer=query.answer, answered_by=person):
        raise Conflict(phrase("This query has already been answered."))
    record_decision(
        query.translation,
        person,
        phrase("Answered “{question}”: {answer}", question=query.question, answer=query.answer),
    )


def carry_queries(translation: Translation, draft: Draft, difference: Difference) -> None:
    """A query follows its line into a new draft. An open one is closed if its line was cut."""
    for query in translation.queries.filter(key__in=difference.old.keys() - difference.new.keys()):
        query.key = difference.heir(query.key) or query.key
        if query.key in difference.removed and not (query.answer or query.lock_id):
            query.answer = LINE_CUT.format(number=draft.number)
        query.save(update_fields=["key", "answer"])


def answered_for_translators(translation: Translation) -> QuerySet[Query]:
    return translation.queries.filter(asked_by="translator").exclude(answer="")


def is_suspiciously_silent(version: Version) -> bool:
    """No feature is so clear that nothing needs asking, so the translators probably guessed."""
    asked = version.translation.queries.filter(asked_by="translator").exists()
    if asked or version.lineage()[0].origin != Version.Origin.MACHINE:
        return False
    return pages([row.source for row in draft_rows(version.draft_id)]) >= FEATURE_PAGES
