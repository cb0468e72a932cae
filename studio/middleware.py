from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from studio.wording import worded
from translation.errors import BadInput, Conflict
from translation.services import outages

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_STATUSES = {BadInput: 400, PermissionDenied: 403, Conflict: 409}


def confidential(get_response: Handler) -> Handler:
    """Pages load nothing from elsewhere, run no inline code, and stay out of caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response["Cache-Control"] = "no-store"
        return response

    return middleware


class Outcomes:
    """Let views just redirect or raise, whether a form was sent by the browser or by a script.

    Pages send forms with fetch and ask for JSON, so that an error leaves what was typed.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if _wants_json(request) and isinstance(response, HttpResponseRedirect):
            if request.user.is_authenticated:
                return JsonResponse({"location": response.url})
            message = _("You are signed out. Sign in again in another tab, then retry.")
            return JsonResponse({"error": message}, status=401)
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        """The session is read before the view, and Django would pass no failure of that to us."""
        try:
            bool(request.user)
        except DatabaseError as error:
            request.user = AnonymousUser()
            if response := self.process_exception(request, error):
                return response
            raise
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        status = next((s for kind, s in _STATUSES.items() if isinstance(error, kind)), None)
        if status is None and (cause := outages.noticed(error)):
            status, error = 507 if cause == outages.DISK_FULL else 503, Exception(cause)
        if status is None:
            return None
        if _wants_json(request):
            return JsonResponse({"error": worded(error)}, status=status)
        return render(request, "error.html", {"message": worded(error)}, status=status)


def _wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"
