"""Choosing a password, and finding the person that a name and password belong to."""

import unicodedata

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password

from studio.consumers import recheck_sockets
from translation.models import Person
from translation.screenplay.text import one_line


def composed(password: str) -> str:
    """One keyboard sends ế or 한 as a single code point, and another as three."""
    return unicodedata.normalize("NFC", password)


def folded(name: str) -> str:
    return one_line(name).casefold()


def validate(person: Person, password: str) -> None:
    validate_password(composed(password), person)


def change(person: Person, password: str | None) -> None:
    """Set a password, or with None take it away. Either ends the person's sessions and links."""
    person.set_password(password and composed(password))
    person.save(update_fields=["password"])
    person.sign_in_links.all().delete()
    recheck_sockets(person.pk)


def matches(person: Person, password: str) -> bool:
    return person.check_password(composed(password))


def called(name: str) -> list[Person]:
    # SQLite ignores case only in ASCII.
    return [each for each in Person.objects.all() if folded(each.name) == folded(name)]


def holder(name: str, password: str) -> Person | None:
    """Names that differ only in case can be different people, so the exact one is tried first."""
    namesakes = called(name)
    if not namesakes:
        make_password(password)  # Takes as long as a wrong password does.
    namesakes.sort(key=lambda each: each.name != one_line(name))
    return next((each for each in namesakes if matches(each, password)), None)
