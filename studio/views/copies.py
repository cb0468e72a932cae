"""A person's working copy as a whole."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from agents.pipeline.saving import with_edits
from studio.forms import submitted
from studio.forms.workbench import ConflictForm, CopyForm, SearchForm
from studio.permissions import Visit, allow
from studio.presenters.search import results_of
from studio.receipts import once
from studio.views.lines import address_of
from translation.errors import BadInput
from translation.models import Translation
from translation.screenplay.search import Search
from translation.services import copies
from translation.services.replacing import replace_hits


@require_POST
@allow("translate", Translation)
def act(request: Visit, translation: Translation) -> HttpResponse:
    form = submitted(CopyForm, request)
    if form["action"] == "save":
        version = copies.current_version(translation)
        return redirect(form["then"] or "version", with_edits(version, request.user).pk)
    if form["action"] == "discard":
        copies.discard(translation, request.user)
        return redirect("current", translation.pk)
    with once(request) as receipt:
        key = copies.undo(translation, request.user, again=form["action"] == "redo")
        receipt.location = address_of(translation, key)
    return redirect(receipt.location)


@require_POST
@allow("translate", Translation)
def settle(request: Visit, translation: Translation) -> HttpResponse:
    form = submitted(ConflictForm, request)
    if not (key := form["keep"] or form["drop"]):
        raise BadInput(_("Choose one of the two wordings."))
    copies.settle_conflict(translation, request.user, key, keep=bool(form["keep"]))
    return redirect(address_of(translation, key))


@require_GET
@allow("read", Translation)
def search(request: Visit, translation: Translation) -> HttpResponse:
    form, copy = submitted(SearchForm, request), copies.copy_of(translation, request.user)
    replacing = form["replacing"] and "translate" in request.can
    sought = Search(form["q"], whole=form["whole"])
    found = results_of(copy, sought, form["words"] if replacing else None)
    context = {"translation": translation, "copy": copy, **form, "replacing": replacing}
    return render(request, "search.html", {**context, "found": found})


@require_POST
@allow("translate", Translation)
def replace(request: Visit, translation: Translation) -> HttpResponse:
    form, ids = submitted(SearchForm, request), set(request.POST.getlist("hit"))
    if request.POST.get("previewed", form["words"]) != form["words"]:
        raise BadInput(_("The replacement is not the one that was previewed. Preview it again."))
    sought = Search(form["q"], whole=form["whole"])
    replace_hits(translation, request.user, sought, form["words"], ids)
    return redirect("current", translation.pk)
