"""A limit on password guesses. It is counted in the database, so every web process shares it."""

import math
import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from studio.models import Guess
from studio.passwords import called, folded

WINDOW = timedelta(minutes=15)
MOST_FOR_A_NAME = 5
MOST_FROM_AN_ADDRESS = 30
_COOKIE = "stet_browser"
_REMEMBERED = timedelta(days=365)


class Throttled(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.minutes = max(1, math.ceil(wait / timedelta(minutes=1)))


def count(request: HttpRequest, name: str) -> Guess:
    """Count a guess before it is checked, so that guesses sent at once cannot pass the limit.

    Whether anyone has the name plays no part. A browser in which the person has signed in is
    counted by itself, so strangers cannot use up its turns.
    """
    now = timezone.now()
    browser = request.get_signed_cookie(_COOKIE, "", salt=folded(name), max_age=_REMEMBERED)
    Guess.objects.filter(at__lte=now - WINDOW).delete()
    guess = Guess.objects.create(
        target=_digest(f"{browser}:{folded(name)}"),
        origin=_digest(browser or request.META.get("REMOTE_ADDR", "")),
        at=now,
    )
    for alike, most in (
        (Guess.objects.filter(target=guess.target), MOST_FOR_A_NAME),
        (Guess.objects.filter(origin=guess.origin), MOST_FROM_AN_ADDRESS),
    ):
        if over := alike.order_by("-at")[most:].first():
            guess.delete()
            raise Throttled(over.at + WINDOW - now)
    return guess


def forgive(guess: Guess, name: str) -> None:
    """A right guess clears that person's own slips, and nobody else's guesses."""
    slips = Guess.objects.filter(target=guess.target, origin=guess.origin)
    (guess if _is_shared(name) else slips).delete()


def remember_browser(response: HttpResponse, name: str) -> None:
    if _is_shared(name):
        return
    response.set_signed_cookie(
        _COOKIE,
        secrets.token_hex(16),
        salt=folded(name),
        max_age=_REMEMBERED,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_shared(name: str) -> bool:
    """Signing in as `owner` must earn no more guesses at the password of `Owner`."""
    return len(called(name)) > 1


def _digest(text: str) -> str:
    """People type passwords into the name field, so what was typed is not kept."""
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
