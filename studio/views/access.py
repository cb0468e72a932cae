"""A work's members, and the links that let them in."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from studio import accounts
from studio.forms import InvitationForm, submitted
from studio.permissions import Visit, allow

# Programs import these from here.
from studio.views.sessions import sign_in as sign_in
from studio.views.sessions import sign_out as sign_out
from studio.views.sessions import signed_out as signed_out
from translation.models import Membership, Person, Work


@require_POST
@allow("invite", Work)
def invite(request: Visit, work: Work) -> HttpResponse:
    form = submitted(InvitationForm, request)
    known = accounts.known_as(form["name"])
    if known and "ask_if_known" in request.POST and not work.role_of(known):
        context = {"person": known, "role": form["role"], "elsewhere": _elsewhere(known, work)}
        return render(request, "known_name.html", context)
    membership = accounts.invite(work, **form)
    # A link would let its holder replace the password, so the owner must ask for one.
    if membership.person.has_usable_password():
        return render(request, "link.html", {"membership": membership})
    return _show_link(request, membership)


@require_POST
@allow("invite", Membership)
def renew_link(request: Visit, membership: Membership) -> HttpResponse:
    return _show_link(request, membership)


def _show_link(request: Visit, membership: Membership) -> HttpResponse:
    path = accounts.new_link(membership.person, membership)
    context = {
        "membership": membership,
        "link": request.build_absolute_uri(settings.STET_PUBLIC_URL + path),
        "days": accounts.LINK_LIFETIME.days,
        "elsewhere": _elsewhere(membership.person, membership.work),
    }
    return render(request, "link.html", context)


def _elsewhere(person: Person, work: Work) -> str:
    return ", ".join(f"“{other.work.title}”" for other in person.memberships.exclude(work=work))


@require_POST
@allow("invite", Membership)
def revoke_link(request: Visit, membership: Membership) -> HttpResponse:
    accounts.revoke_links(membership.person)
    return redirect("work", membership.work_id)


@require_POST
@allow("invite", Membership)
def remove(request: Visit, membership: Membership) -> HttpResponse:
    accounts.remove(membership)
    return redirect("work", membership.work_id)
