"""Reading a version, and making the next one from it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from agents.engines import ENGINES, get_engine
from agents.pipeline.plans import NO_OPEN_NOTE, start_revision, why_busy
from agents.pipeline.progress import progress_of
from review.services import amendments
from review.services.comparison import lock_change_pairs
from review.services.threads import threads_on
from studio.forms import CurrentForm, RevisionForm, RevisionSeenForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.lines import settings_of
from studio.presenters.reader import lay_out
from translation.errors import Conflict
from translation.models import Lock, Version
from translation.screenplay.conflicts import find_clashes
from translation.screenplay.spelling import INFERRED
from translation.services import versions
from translation.services.contracts import stale_scenes, story_of
from translation.services.gating import gate_report


@require_GET
@allow("read", Version)
def reader(request: Visit, version: Version) -> HttpResponse:
    run = version.runs.last()
    if run and not version.frozen_at:
        return redirect("run", run.pk)
    rows, threads = versions.version_rows(version), threads_on(version)
    open_notes = sum(thread.is_open for thread in threads)
    translation = version.translation
    change = amendments.pending_lock_change(version, rows)
    gates = gate_report(version, change.standards)
    context = {
        "version": version,
        "translation": translation,
        "sections": lay_out(rows, threads, version.verdicts.all(), gates.findings),
        "gates": gates,
        "open_notes": open_notes,
        "not_found": [t for t in threads if t.is_open and t.anchor.state == "not_found"],
        "cannot_revise": why_busy(version) or ("" if open_notes else NO_OPEN_NOTE),
        "children": list(version.children.all()),
        "engine": get_engine(version.seat.engine),
        "answered_by": ENGINES.get(version.answered_engine),
        "progress": progress_of(run.pk) if run and run.status != run.Status.FINISHED else None,
        "run": run,
        "pending_locks": translation.locks.filter(status=Lock.Status.PENDING).count(),
        "affected": change.affected,
        "stale": stale_scenes(version, story_of(version.draft, rows)) if version.bases else [],
        "inferred": INFERRED,
    }
    return render(request, "reader.html", context)


@require_POST
@allow("translate", Version)
def revise(request: Visit, version: Version) -> HttpResponse:
    run = start_revision(version, request.user, **submitted(RevisionForm, request))
    return redirect("run", run.pk)


@require_http_methods(["GET", "POST"])
@allow("translate", Version)
def lock_change(request: Visit, version: Version) -> HttpResponse:
    """Preview what today's locks do to a version, and then make that a new one."""
    if request.method == "GET":
        change = amendments.pending_lock_change(version)
        spelling = change.standards.spelling
        clashes = find_clashes(spelling.terms, spelling.source, spelling.target)
        context = {
            "version": version,
            "conflicts": [clash for clash in clashes if not clash.is_loss],
            "made": amendments.carried_through(version, change.standards.lock_revision),
            "change": change,
            "pairs": lock_change_pairs(change),
            "busy": why_busy(version),
        }
        return render(request, "lock_change.html", context)
    _refuse_if_busy(version)
    child = amendments.apply_locks(version, request.user, **submitted(RevisionSeenForm, request))
    return redirect("version", child.pk)


def _refuse_if_busy(version: Version) -> None:
    if reason := why_busy(version):
        raise Conflict(f"{reason} Wait for that run, or cancel it.")


@require_http_methods(["GET", "POST"])
@allow("translate", Version)
def gaps(request: Visit, version: Version) -> HttpResponse:
    rows = amendments.fillable_gaps(version)
    if request.method == "GET":
        placed = list(zip(rows, settings_of(version, rows), strict=True))
        context = {"version": version, "rows": placed, "unspelled": version.gaps - len(rows)}
        return render(request, "gaps.html", context)
    _refuse_if_busy(version)
    words = {row.key: request.POST.get(f"block-{row.key}", "") for row in rows}
    return redirect("version", amendments.fill_gaps(version, words, request.user).pk)


@require_POST
@allow("translate", Version)
def make_current(request: Visit, version: Version) -> HttpResponse:
    versions.make_current(version, **submitted(CurrentForm, request))
    return redirect("version", version.pk)
