"""The owner, invitations, and the one-time links that people sign in with."""

import hashlib
import secrets
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from studio import passwords
from studio.models import SignInLink
from translation.errors import BadInput
from translation.models import Membership, Person, Work
from translation.phrases import phrase
from translation.screenplay.text import one_line
from translation.signals import announce

LINK_LIFETIME = timedelta(days=7)


def owner() -> Person:
    return Person.objects.filter(is_superuser=True).first() or _new_person("Owner", owner=True)


def _new_person(name: str, *, owner: bool = False) -> Person:
    return Person.objects.create_user(uuid4().hex, name=name, is_superuser=owner)


def known_as(name: str) -> Person | None:
    return Person.objects.filter(name=one_line(name), is_superuser=False).first()


def members_of(work: Work) -> QuerySet[Membership]:
    """Each with `link_expires_at`, if they have a link that still works."""
    is_open = Q(person__sign_in_links__expires_at__gt=timezone.now())
    expiry = Max("person__sign_in_links__expires_at", filter=is_open)
    return work.memberships.select_related("person").annotate(link_expires_at=expiry).order_by("id")


@transaction.atomic
def invite(work: Work, name: str, role: str) -> Membership:
    """Give someone a role on a work. A name that the studio knows is that same person."""
    name = one_line(name)
    if not name:
        raise BadInput(phrase("Give the person's name."))
    person = known_as(name) or _new_person(name)
    return work.memberships.update_or_create(person=person, defaults={"role": role})[0]


@transaction.atomic
def remove(membership: Membership) -> None:
    """Someone who is then on no work cannot sign in, nor return if their name is given again."""
    person = membership.person
    membership.delete()
    # The first release did not record which work a link was for.
    person.sign_in_links.filter(membership=None).delete()
    if not person.memberships.exists():
        passwords.change(person, None)
    announce(membership.work_id)


@transaction.atomic
def new_link(person: Person, membership: Membership | None = None) -> str:
    """The path of a fresh link. Any earlier link of this person stops working."""
    token = secrets.token_urlsafe(32)
    revoke_links(person)
    person.sign_in_links.create(
        digest=_digest(token), expires_at=timezone.now() + LINK_LIFETIME, membership=membership
    )
    return reverse("sign_in", args=[token])


def revoke_links(person: Person) -> None:
    person.sign_in_links.all().delete()


def find_link(token: str) -> SignInLink | None:
    links = SignInLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())
    return links.select_related("person").first()


def use_link(link: SignInLink) -> bool:
    """Spend a link. Of two requests that race for it, one gets True."""
    return bool(link.delete()[0])


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
