"""Confirming an untested auditor's corrections, and replacing a failed one's audit."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from agents.pipeline.orders import Order
from agents.pipeline.reauditing import start_reaudit
from review.services import corrections
from review.services.notes import Author
from studio.forms import submitted
from studio.forms.trust import ConfirmationForm, ReauditForm
from studio.permissions import Visit, allow
from translation.models import Version


@require_POST
@allow("translate", Version)
def confirm(request: Visit, version: Version) -> HttpResponse:
    answers = set(map(int, submitted(ConfirmationForm, request)["corrections"].split()))
    corrections.confirm(version, answers, Author(request.user.name, request.role, request.user))
    return redirect(f"{reverse('compare', args=[version.translation_id])}?right={version.number}")


@require_POST
@allow("translate", Version)
def reaudit(request: Visit, version: Version) -> HttpResponse:
    run = start_reaudit(version, Order(**submitted(ReauditForm, request)), request.user)
    return redirect("run", run.pk)
