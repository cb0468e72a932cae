"""A run's progress, its controls, and the manual engine's requests."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from agents.engines import get_engine
from agents.engines.base import EFFORTS
from agents.engines.manual import FRESH_CHAT
from agents.models import Call, Run, Step
from agents.pipeline import control, manual
from agents.pipeline.progress import progress_of
from agents.pipeline.relay import WRITING_STEPS
from studio.forms import AnswerForm, submitted
from studio.permissions import Visit, allow
from translation.services.gating import gate_report


@require_GET
@allow("read", Run)
def run(request: Visit, run: Run) -> HttpResponse:
    progress = progress_of(run.pk)
    waiting = manual.waiting_requests().filter(step__run=run) if "translate" in request.can else []
    version = progress.run.version
    written = run.steps.filter(status=Step.Status.DONE, kind__in=WRITING_STEPS)
    context = {
        "progress": progress,
        "version": version,
        "translation": run.translation,
        "stuck_sections": run.steps.filter(status=Step.Status.STUCK, kind__in=WRITING_STEPS),
        "lock_revisions": sorted(set(written.values_list("result__lock_revision", flat=True))),
        "gates": gate_report(version) if version and version.frozen_at else None,
        "engine": get_engine(run.engine),
        "requests": [(call, manual.prompt_of(call)) for call in waiting],
        "fresh_chat": FRESH_CHAT,
        "efforts": EFFORTS,
    }
    return render(request, "run.html", context)


@require_POST
@allow("translate", Run)
def cancel(request: Visit, run: Run) -> HttpResponse:
    control.cancel(run)
    return redirect("run", run.pk)


@require_POST
@allow("translate", Run)
def resume(request: Visit, run: Run) -> HttpResponse:
    control.resume(run)
    return redirect("run", run.pk)


@require_POST
@allow("translate", Run)
def go_on(request: Visit, run: Run) -> HttpResponse:
    control.go_on_with_gaps(run)
    return redirect("run", run.pk)


@require_POST
@allow("translate", Call)
def answer(request: Visit, call: Call) -> HttpResponse:
    form = submitted(AnswerForm, request)
    manual.answer(call, form.pop("reply"), person=request.user, **form)
    return redirect("run", call.step.run_id)
