"""Reading a version, and making the next one from it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from agents.pipeline.plans import start_revision, why_busy
from agents.pipeline.saving import with_edits
from review.services import amendments
from review.services.comparison import lock_change_pairs
from review.services.threads import open_threads
from studio.forms import CurrentForm, RevisionForm, RevisionSeenForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.frame import frame_of
from studio.presenters.lines import settings_of
from studio.presenters.sheet import Sheet
from studio.visits import record_visit
from translation.errors import Conflict
from translation.models import Translation, Version
from translation.screenplay.conflicts import find_clashes
from translation.services import versions
from translation.services.copies import current_version


@require_GET
@allow("read", Version)
def reader(request: Visit, version: Version) -> HttpResponse:
    if not version.frozen_at and (run := version.runs.last()):
        return redirect("run", run.pk)
    return _read(request, version)


@require_GET
@allow("read", Translation)
def current(request: Visit, translation: Translation) -> HttpResponse:
    """Whichever version is current, so that a link to a line or note stays good."""
    if translation.current is None:
        return redirect("work", translation.work_id)
    return _read(request, current_version(translation))


def _read(request: Visit, version: Version) -> HttpResponse:
    sheet, known = Sheet(version, request.user, request.can), request.headers.get("X-Stet-Has")
    refreshing = known is not None
    if sheet.is_current:
        record_visit(request.user, version.translation, refreshing=refreshing)
    context = {**frame_of(sheet), "parts": sheet.parts((known or "").split())}
    return render(request, "reader.html", context | {"refreshing": refreshing})


@require_POST
@allow("translate", Version)
def revise(request: Visit, version: Version) -> HttpResponse:
    form = submitted(RevisionForm, request)
    if open_threads(version) and (saved := with_edits(version, request.user)) != version:
        version, form["children_seen"] = saved, 0
    return redirect("run", start_revision(version, request.user, **form).pk)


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
