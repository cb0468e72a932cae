"""Starting a leak test."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from agents.evaluation.leak.starting import start_leak_test
from studio.forms import submitted
from studio.forms.evaluations import setup_of, version_of
from studio.forms.leak import LeakForm
from studio.permissions import Visit, allow
from translation.models import Translation


@require_POST
@allow("translate", Translation)
def start(request: Visit, translation: Translation) -> HttpResponse:
    form = submitted(LeakForm, request)
    evaluation = start_leak_test(
        translation,
        version_of(translation, form["version"]),
        setup_of(form, request.user),
        plant_spoiler=form["plant_spoiler"],
    )
    return redirect("run", evaluation.run_id)
