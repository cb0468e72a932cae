"""Starting a backtest of the auditor."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from agents.evaluation.backtest.starting import start_backtest
from studio.forms import submitted
from studio.forms.evaluations import EvaluationForm, setup_of, version_of
from studio.permissions import Visit, allow
from translation.models import Translation


@require_POST
@allow("translate", Translation)
def start(request: Visit, translation: Translation) -> HttpResponse:
    form = submitted(EvaluationForm, request)
    version = version_of(translation, form["version"])
    return redirect("run", start_backtest(version, setup_of(form, request.user)).run_id)
