"""Uploading a file, previewing how it was understood, and importing it."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from studio.forms import CorrectionForm, ImportForm, UploadForm, submitted
from studio.permissions import Visit, owner_only
from translation.errors import BadInput
from translation.formats.limits import check_size
from translation.languages import LANGUAGES
from translation.models import Upload
from translation.screenplay import corrections
from translation.screenplay.model import Block, Kind
from translation.screenplay.sections import pages
from translation.services import uploads


def _own_upload(request: Visit, pk: int) -> Upload:
    return get_object_or_404(request.user.uploads.defer("data"), pk=pk)


@require_POST
@owner_only
def upload(request: Visit) -> HttpResponse:
    form = submitted(UploadForm, request)
    file = form.pop("file")
    check_size(file.size)
    return redirect("preview", uploads.receive(request.user, file.name, file.read(), **form).pk)


@require_GET
@owner_only
def preview(request: Visit, pk: int) -> HttpResponse:
    upload = _own_upload(request, pk)
    script = uploads.script_of(upload)
    cast = Counter(block.text for block in script.blocks if block.kind is Kind.CHARACTER)
    context = {
        "upload": upload,
        "script": script,
        "scenes": script.count(Kind.HEADING),
        "speeches": cast.total(),
        "pages": max(round(pages(script.blocks)), 1),
        "cast": sorted(cast.items()),
        "unsure": sum(bool(block.unsure) for block in script.blocks),
        "stopped": any(check.stops for check in script.checks),
        "languages": LANGUAGES.values(),
        "kinds": corrections.CORRECTABLE,
    }
    return render(request, "preview.html", context)


@require_POST
@owner_only
def set_language(request: Visit, pk: int) -> HttpResponse:
    uploads.set_language(_own_upload(request, pk), request.POST.get("language", ""))
    return redirect("preview", pk)


@require_POST
@owner_only
def correct(request: Visit, pk: int) -> HttpResponse:
    form = submitted(CorrectionForm, request)

    def correction(blocks: list[Block]) -> None:
        index = form["block"]
        if form["action"] == "merge":
            corrections.merge_speakers(blocks, form["wrong"], form["right"])
        elif index is None or index >= len(blocks):
            raise BadInput("That block is not in this file.")
        elif form["action"] == "split":
            corrections.split(blocks, index, form["offset"] or 0)
        elif form["action"] == "join":
            corrections.join_next(blocks, index)
        else:
            corrections.change_kind(blocks, index, Kind(form["kind"] or blocks[index].kind))

    uploads.correct(_own_upload(request, pk), form["seen"], correction)
    return redirect("preview", pk)


@require_POST
@owner_only
def accept(request: Visit, pk: int) -> HttpResponse:
    work = uploads.accept(_own_upload(request, pk), **submitted(ImportForm, request))
    return redirect("work", work.pk)


@require_POST
@owner_only
def discard(request: Visit, pk: int) -> HttpResponse:
    _own_upload(request, pk).delete()
    return redirect("home")
