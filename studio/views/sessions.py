"""Signing in with a password or a link, changing a password, and signing out."""

import time
from typing import Any

from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from studio import accounts, passwords, throttle
from studio.consumers import recheck_sockets
from studio.forms.passwords import NewPasswordForm, SignInForm
from studio.permissions import Visit
from translation.models import Person

_LINK_USED_AT = "link_used_at"
_RESET_SECONDS = 15 * 60


@login_not_required
@require_http_methods(["GET", "POST"])
def signed_out(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "signed_out.html")
    form = SignInForm(request.POST)
    if form.is_valid():
        try:
            guess = throttle.count(request, form.cleaned_data["name"])
        except throttle.Throttled as error:
            return _throttled(request, "signed_out.html", error)
        if person := passwords.holder(**form.cleaned_data):
            throttle.forgive(guess, person.name)
            return _enter(request, person)
    problems = [_("That name and password do not match.")]
    return render(request, "signed_out.html", {"problems": problems}, status=403)


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    link = accounts.find_link(token)
    if not link:
        return _spent(request)
    person = link.person
    # Invitations travel through chat apps, which fetch a link to preview it. Those need a click.
    if request.method == "GET" and not person.is_superuser:
        return render(request, "invitation.html", {"person": person})
    form = NewPasswordForm(person, request.POST)
    chosen = form.has_changed()
    if chosen and not form.is_valid():
        context = {"person": person, "problems": form.problems()}
        return render(request, "invitation.html", context, status=400)
    with transaction.atomic():
        if not accounts.use_link(link):
            return _spent(request)
        if chosen:
            passwords.change(person, form.cleaned_data["password"])
    response = _enter(request, person)
    if not chosen:
        request.session[_LINK_USED_AT] = time.time()
    return response


@require_http_methods(["GET", "POST"])
def password(request: Visit) -> HttpResponse:
    person = request.user
    # A link is the way back in for someone who has forgotten their password.
    just_let_in = time.time() - request.session.get(_LINK_USED_AT, 0) < _RESET_SECONDS
    asks_current = person.has_usable_password() and not just_let_in
    context: dict[str, Any] = {"asks_current": asks_current}
    if request.method == "GET":
        return render(request, "password.html", {**context, "saved": "saved" in request.GET})
    form = NewPasswordForm(person, request.POST)
    if form.is_valid() and asks_current:
        try:
            guess = throttle.count(request, person.name)
        except throttle.Throttled as error:
            return _throttled(request, "password.html", error, **context)
        if passwords.matches(person, form.cleaned_data["current"]):
            throttle.forgive(guess, person.name)
        else:
            form.add_error("current", _("That is not your current password."))
    if form.errors:
        context["problems"] = form.problems()
        return render(request, "password.html", context, status=400)
    passwords.change(person, form.cleaned_data["password"])
    request.session.pop(_LINK_USED_AT, None)
    update_session_auth_hash(request, person)
    return redirect(f"{reverse('password')}?saved")


@require_POST
def sign_out(request: Visit) -> HttpResponse:
    person_id = request.user.pk
    logout(request)
    recheck_sockets(person_id)
    return redirect("signed_out")


def _enter(request: HttpRequest, person: Person) -> HttpResponse:
    before = request.user.pk
    login(request, person)
    if before:
        recheck_sockets(before)
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    response = HttpResponseRedirect(wanted if is_ours else reverse("home"))
    throttle.remember_browser(response, person.name)
    return response


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "signed_out.html", {"spent": True}, status=403)


def _throttled(
    request: HttpRequest, template: str, error: throttle.Throttled, **context: Any
) -> HttpResponse:
    problem = _(
        "Too many wrong passwords. Try again in %(minutes)d min, or use a new sign-in link."
    ) % {"minutes": error.minutes}
    response = render(request, template, {**context, "problems": [problem]}, status=429)
    response["Retry-After"] = error.minutes * 60
    return response
