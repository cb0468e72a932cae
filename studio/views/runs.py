"""A run's progress, its controls, and the manual engine's requests."""

import json

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from agents.answerers import other_engines
from agents.engines import get_engine
from agents.engines.base import EFFORTS
from agents.engines.manual import FRESH_CHAT
from agents.evaluation.versus.voting import keep_blind
from agents.models import Call, Run, Step
from agents.pipeline import approval, control, manual
from agents.pipeline.estimates import estimate
from agents.pipeline.progress import progress_of
from agents.pipeline.relay import WRITING_STEPS
from studio.forms import AnswerForm, BudgetForm, RevisionSeenForm, submitted
from studio.health import waits_for_a_worker
from studio.permissions import Visit, allow
from studio.presenters.runs import pilot_of, plan_of
from translation.services.gating import gate_report


@require_GET
@allow("read", Run)
def run(request: Visit, run: Run) -> HttpResponse:
    progress = progress_of(run.pk)
    waiting = manual.waiting_requests().filter(step__run=run) if "translate" in request.can else []
    version = progress.run.version
    evaluation = None if version else run.evaluations.first()
    written = run.steps.filter(status=Step.Status.DONE, kind__in=WRITING_STEPS)
    context = {
        "progress": progress,
        "no_worker": progress.working and waits_for_a_worker(run),
        "version": version,
        "translation": run.translation,
        "stuck_sections": run.steps.filter(status=Step.Status.STUCK, kind__in=WRITING_STEPS),
        "lock_revisions": sorted(set(written.values_list("result__lock_revision", flat=True))),
        "gates": gate_report(version) if version and version.frozen_at else None,
        "judging": all(step.kind != "assemble" for step in progress.steps),
        "plan": plan_of(progress.run, progress.steps),
        "evaluation": evaluation,
        "estimate": estimate(run) if (version or evaluation) and progress.under_way else None,
        "pilot": pilot_of(progress.run),
        "sequels": run.sequels.select_related("translation", "version"),
        "remarks": [r for r in run.steps.values_list("result__remark", flat=True) if r],
        "engine": get_engine(run.engine),
        "other_engines": [get_engine(name) for name in other_engines(run)] if evaluation else [],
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
    with transaction.atomic():
        if "budget" in request.POST:
            control.set_budget(run, submitted(BudgetForm, request)["budget"])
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


@require_POST
@allow("decide", Run)
def approve(request: Visit, run: Run) -> HttpResponse:
    approval.approve(run, request.user, **submitted(RevisionSeenForm, request))
    return redirect("run", run.pk)


@require_POST
@allow("translate", Run)
def repeat_pilot(request: Visit, run: Run) -> HttpResponse:
    approval.repeat_pilot(run)
    return redirect("run", run.pk)


@require_GET
@allow("translate", Run)
def calls(request: Visit, run: Run) -> HttpResponse:
    made = Call.objects.filter(step__run=run).select_related("step", "response")
    light = made.defer(
        "system", "prompt", "schema", "response__text", "step__inputs", "step__result"
    )
    page = Paginator(light.order_by("-id"), 200).get_page(request.GET.get("page"))
    return render(request, "calls.html", {"run": run, "calls": page})


@require_GET
@allow("translate", Call)
def call(request: Visit, call: Call) -> HttpResponse:
    for evaluation in call.step.run.evaluations.all():
        keep_blind(evaluation, request.user)
    schema = json.dumps(manual.schema_of(call), ensure_ascii=False, indent=1)
    return render(request, "call.html", {"call": call, "run": call.step.run, "schema": schema})
