"""Getting a producer's answer to the text that it is about."""

from collections.abc import Collection

from django.db import transaction

from review.models import Note
from review.services.notes import Author, Remark, add_note
from translation.models import Person, Query, Role, Version
from translation.services.queries import answer_query, answered_for_translators
from translation.services.versions import version_rows


@transaction.atomic
def answer(query: Query, text: str, person: Person) -> None:
    """Later packets carry the answer. A line that is already written gets it as a note."""
    answer_query(query, text, person)
    if query.translation.current and query.asked_by == "translator":
        _note(query.translation.current, query)


def note_late_answers(version: Version, told: Collection[int]) -> None:
    """Note the answers that came after their section had been written."""
    for query in answered_for_translators(version.translation).exclude(pk__in=told):
        _note(version, query)


def _note(version: Version, query: Query) -> None:
    row = next((row for row in version_rows(version) if row.key == query.key), None)
    person = query.answered_by
    if row and row.source.text and person:
        comment = f"The translator asked: {query.question}\nThe answer: {query.answer}"
        remark = Remark((row.target or row.source).shown, comment, Note.Kind.SUSPECT, row.key)
        author = Author(person.name, Role.PRODUCER, person)
        add_note(version, remark, author, side="translation" if row.target else "source")
