"""A version's report, and running model stages on it."""

import json

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from agents.engines import ENGINES, get_engine
from agents.engines.base import EFFORTS
from agents.pipeline.plans import start_stages, why_busy
from agents.pipeline.saving import with_edits
from agents.stages import STAGES
from review.reports.pdf import to_pdf
from studio.forms import BudgetForm, ReportForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.report import report_file, report_of
from studio.presenters.report_data import report_data
from studio.views.downloads import attachment
from translation.models import Version
from translation.services.exports import file_stem


@require_GET
@allow("read", Version)
def report(request: Visit, version: Version) -> HttpResponse:
    context = {
        **report_of(version),
        "live": True,
        "engines": ENGINES,
        "efforts": EFFORTS,
        "busy": why_busy(version),
        "stages": [(name, stage) for name, stage in STAGES.items() if not stage.while_writing],
    }
    return render(request, "report.html", context)


@require_GET
@allow("download", Version)
def download(request: Visit, version: Version) -> HttpResponse:
    ending = submitted(ReportForm, request)["file"]
    name = f"{file_stem(version)}.report.{ending}"
    if ending == "json":
        data = json.dumps(report_data(version), ensure_ascii=False, indent=1)
        return attachment(name, "application/json", data.encode())
    html = report_file(version)
    if ending == "pdf":
        return attachment(name, "application/pdf", to_pdf(html))
    return attachment(name, "text/html; charset=utf-8", html.encode())


@require_POST
@allow("translate", Version)
def run_stages(request: Visit, version: Version) -> HttpResponse:
    stages = request.POST.getlist("stage")
    run = start_stages(
        with_edits(version, request.user) if stages else version,
        stages,
        request.user,
        estimate_first=get_engine(version.seat.engine).is_metered,
        **submitted(BudgetForm, request),
    )
    return redirect("run", run.pk)
