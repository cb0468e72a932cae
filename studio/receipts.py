"""A form whose answer was lost is sent again with the same key, and must not act twice."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils import timezone

from studio.middleware import Handler
from studio.models import Receipt
from translation.services.outages import tolerated

KEPT_FOR = timedelta(days=7)


class _AlreadyDone(Exception):
    pass


@contextmanager
def once(request: HttpRequest) -> Iterator[Receipt]:
    """A transaction that holds its form's receipt, so that no kill can come between the two.

    The caller says on the receipt where the person goes next.
    """
    with transaction.atomic():
        if not (identity := _identity(request)):
            yield Receipt()
            return
        receipt, is_new = Receipt.objects.get_or_create(**identity)
        if not is_new:
            raise _AlreadyDone
        yield receipt
        receipt.save()
        Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


class Receipts:
    """Answers a repeated form as it was first answered.

    A view that does not use `once` gets its receipt afterwards. Such a view is too slow to hold
    a transaction, or itself refuses to do the same thing twice.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if (identity := _identity(request)) and (location := _where_it_leads(response)):
            with tolerated():
                Receipt.objects.get_or_create(**identity, defaults={"location": location})
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        receipt = _earlier(request).first()
        return HttpResponseRedirect(receipt.location) if receipt else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return self.process_view(request) if isinstance(error, _AlreadyDone) else None


def _where_it_leads(response: HttpResponse) -> str:
    """Nowhere, if the form was refused."""
    if isinstance(response, JsonResponse):
        return str(json.loads(response.content).get("location", ""))
    return response.get("Location", "")


def _identity(request: HttpRequest) -> dict[str, Any]:
    key = request.headers.get("Idempotency-Key", "")
    if request.method != "POST" or not key or not request.user.is_authenticated:
        return {}
    return {"person": request.user, "key": sha256(f"{request.path} {key}".encode()).hexdigest()}


def _earlier(request: HttpRequest) -> QuerySet[Receipt]:
    identity = _identity(request)
    return Receipt.objects.filter(**identity) if identity else Receipt.objects.none()
