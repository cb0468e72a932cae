"""Who may do what, and the decorators that every view wears."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from agents.models import Call, Evaluation, Run, Step
from review.models import Note, Precedent
from translation.models import (
    Delivery,
    Draft,
    Lock,
    Membership,
    Person,
    Query,
    Role,
    Rule,
    Translation,
    Upload,
    Version,
    Work,
)
from translation.phrases import phrase

ABILITIES = {
    Role.OWNER: {"read", "note", "translate", "download", "decide", "invite", "archive", "delete"},
    Role.PRODUCER: {"read", "note", "translate", "download", "decide"},
    Role.TRANSLATOR: {"read", "note", "translate", "download"},
    Role.REVIEWER: {"read", "note"},
}
_PATH_TO_WORK: dict[type[Model], str] = {
    Membership: "work",
    Draft: "work",
    Translation: "work",
    Version: "translation.work",
    Delivery: "approval.version.translation.work",
    Lock: "translation.work",
    Note: "translation.work",
    Rule: "translation.work",
    Query: "translation.work",
    Precedent: "translation.work",
    Run: "translation.work",
    Evaluation: "draft.work",
    Step: "run.translation.work",
    Call: "step.run.translation.work",
}

View = Callable[..., HttpResponse]


class Visit(HttpRequest):
    """A request from someone who is signed in. `allow` adds the work, role and abilities."""

    user: Person
    work: Work
    role: Role
    can: set[str]


def allow(ability: str, model: type[Model]) -> Callable[[View], View]:
    """Load the object that the URL names, if the person has this ability on its work.

    To someone who is not a member, the work does not exist.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Visit, pk: int, **others: Any) -> HttpResponse:
            found: Any = get_object_or_404(model, pk=pk)
            work = found if model is Work else attrgetter(_PATH_TO_WORK[model])(found)
            _admit(request, work, ability)
            return view(request, found, **others)

        return guarded

    return decorate


def _admit(request: Visit, work: Work, ability: str) -> None:
    role = work.role_of(request.user)
    if role is None:
        raise Http404
    request.work, request.role, request.can = work, role, ABILITIES[role]
    if ability not in request.can:
        raise PermissionDenied(
            phrase("Your role on this work is {role_}, which cannot do that.", role_=role)
        )


def own_upload(view: View) -> View:
    """Load the upload that the URL names, for the person who sent it, if they still may use it."""

    @wraps(view)
    def guarded(request: Visit, pk: int) -> HttpResponse:
        upload: Upload = get_object_or_404(request.user.uploads.defer("data"), pk=pk)
        if upload.work:
            _admit(request, upload.work, "translate")
        return view(request, upload)

    return guarded


def owner_only(view: View) -> View:
    @wraps(view)
    def guarded(request: Visit, **arguments: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied(phrase("Only the studio's owner can do that."))
        return view(request, **arguments)

    return guarded
