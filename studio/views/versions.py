"""Reading a version, and making the next one from it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from agents.engines import ENGINES, get_engine
from agents.pipeline.plans import NO_OPEN_NOTE, start_revision, why_busy
from agents.pipeline.progress import progress_of
from review.services import amendments
from review.services.threads import threads_on
from studio.forms import CurrentForm, RevisionForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.reader import lay_out
from translation.models import Lock, Version
from translation.services import versions


@require_GET
@allow("read", Version)
def reader(request: Visit, version: Version) -> HttpResponse:
    run = version.runs.last()
    if run and not version.frozen_at:
        return redirect("run", run.pk)
    rows, threads = versions.version_rows(version), threads_on(version)
    open_notes = sum(thread.is_open for thread in threads)
    translation = version.translation
    context = {
        "version": version,
        "translation": translation,
        "sections": lay_out(rows, threads, version.verdicts.all()),
        "open_notes": open_notes,
        "closed_notes": len(threads) - open_notes,
        "not_found": [t for t in threads if t.is_open and t.anchor.state == "not_found"],
        "cannot_revise": why_busy(version) or ("" if open_notes else NO_OPEN_NOTE),
        "children": list(version.children.all()),
        "engine": get_engine(version.seat.engine),
        "answered_by": ENGINES.get(version.answered_engine),
        "progress": progress_of(run.pk) if run and run.status != run.Status.FINISHED else None,
        "run": run,
        "pending_locks": translation.locks.filter(status=Lock.Status.PENDING).count(),
        "misspelled": amendments.count_misspelled(version, rows),
    }
    return render(request, "reader.html", context)


@require_POST
@allow("translate", Version)
def revise(request: Visit, version: Version) -> HttpResponse:
    run = start_revision(version, request.user, **submitted(RevisionForm, request))
    return redirect("run", run.pk)


@require_POST
@allow("translate", Version)
def respell(request: Visit, version: Version) -> HttpResponse:
    return redirect("version", amendments.respell(version, request.user).pk)


@require_http_methods(["GET", "POST"])
@allow("translate", Version)
def gaps(request: Visit, version: Version) -> HttpResponse:
    rows = amendments.fillable_gaps(version)
    if request.method == "GET":
        context = {"version": version, "rows": rows, "unspelled": version.gaps - len(rows)}
        return render(request, "gaps.html", context)
    words = {row.key: request.POST.get(f"block-{row.key}", "") for row in rows}
    return redirect("version", amendments.fill_gaps(version, words, request.user).pk)


@require_POST
@allow("translate", Version)
def make_current(request: Visit, version: Version) -> HttpResponse:
    versions.make_current(version, **submitted(CurrentForm, request))
    return redirect("version", version.pk)
