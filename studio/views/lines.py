"""One line of the current version: editing it, and its history."""

from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from review.services import line_history
from studio.forms import submitted
from studio.forms.workbench import LineForm, RestoreForm, ShapeForm
from studio.permissions import Visit, allow
from studio.presenters.patches import copy_bar, patched
from studio.presenters.sheet import Sheet
from translation.models import Translation
from translation.screenplay.model import passages
from translation.screenplay.rows import hosts
from translation.screenplay.text import clean
from translation.screenplay.wordings import digest, row_content
from translation.services import editing
from translation.services.copies import copy_of, current_version
from translation.services.editing import Stale, Typed


def address_of(translation: Translation, key: int) -> str:
    return f"{reverse('current', args=[translation.pk])}#b{key}"


def sheet_for(request: Visit, translation: Translation) -> Sheet:
    return Sheet(current_version(translation), request.user, request.can)


@require_GET
@allow("read", Translation)
def details(request: Visit, translation: Translation, key: int) -> HttpResponse:
    """The locks that have a say in a line's speech, and what the gates find there."""
    sheet = sheet_for(request, translation)
    line = editing.line_in(sheet.copy.rows, key)
    speeches = passages(row.source for row in line.rows)
    speech = next(each for each in speeches if any(b.key == line.row.key for b in each))
    context = {
        "translation": translation,
        "locks": sheet.standards.spelling.occurring(speech),
        "findings": sheet.findings_on(block.key for block in speech),
    }
    return render(request, "parts/line_details.html", context)


@require_POST
@allow("translate", Translation)
def write(request: Visit, translation: Translation, key: int) -> HttpResponse:
    form = submitted(LineForm, request)
    new = Typed(form["text"], form["note"])
    try:
        editing.write_line(
            translation,
            request.user,
            key,
            new,
            _seen(form),
            form["sitting"],
            insisting=form["insisting"],
        )
    except Stale as stale:
        return JsonResponse({"error": str(stale), "theirs": stale.theirs._asdict()}, status=409)
    sheet = sheet_for(request, translation)
    line = editing.line_in(sheet.copy.rows, key)
    return patched(
        request,
        address_of(translation, key),
        sheet.around(line.row, line.row.section),
        copy_bar(request, sheet.copy),
        line=editing.as_typed(line)._asdict(),
    )


@require_POST
@allow("translate", Translation)
def reshape(request: Visit, translation: Translation, key: int) -> HttpResponse:
    form = submitted(ShapeForm, request)
    offset, action = len(clean(form["before"]).lstrip()), form["action"]
    key = editing.reshape_line(
        translation, request.user, key, action, _seen(form), offset=offset, words=form["words"]
    )
    sheet = sheet_for(request, translation)
    row = editing.line_in(sheet.copy.rows, key).row
    regions = sheet.around(row, row.section), copy_bar(request, sheet.copy)
    return patched(request, address_of(translation, key), *regions)


def _seen(form: dict[str, Any]) -> Typed:
    return Typed(form["seen_text"], form["seen_note"])


@require_GET
@allow("read", Translation)
def history(request: Visit, translation: Translation, key: int) -> HttpResponse:
    stages, copy = line_history.history_of(translation, key), copy_of(translation, request.user)
    row = hosts(copy.rows).get(key)
    if not stages and row and row.key != key:
        stages = line_history.history_of(translation, row.key)
    if not stages:
        raise Http404
    context = {
        "translation": translation,
        "key": stages[0].row.key,
        "row": row,
        "seen": row and digest(row),
        "unsaved": row and row.key in copy.changed,
        "stages": [(each, row and row_content(each.row) == row_content(row)) for each in stages],
    }
    return render(request, "line_history.html", context)


@require_POST
@allow("translate", Translation)
def restore(request: Visit, translation: Translation, key: int) -> HttpResponse:
    form = submitted(RestoreForm, request)
    version = get_object_or_404(translation.versions, number=form["version"])
    line_history.restore(version, key, request.user, form["seen"])
    return redirect(address_of(translation, key))
