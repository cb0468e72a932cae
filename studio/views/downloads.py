from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from studio.forms import ExportForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.exports import export_choices
from translation.formats.options import Options
from translation.formats.writers import WRITERS, write_warnings
from translation.models import Draft, Version
from translation.screenplay.text import one_line
from translation.services.exports import BILINGUAL, export_version, for_export
from translation.services.gating import gate_report


@require_GET
@allow("download", Version)
def export(request: Visit, version: Version) -> HttpResponse:
    script = for_export(version)
    context = {
        "version": version,
        "formats": [(s[1:], f.name, write_warnings(script, s)) for s, f in WRITERS.items()],
        "gates": gate_report(version),
        "bilingual": BILINGUAL,
        **export_choices(version),
    }
    return render(request, "export.html", context)


@require_GET
@allow("download", Version)
def download(request: Visit, version: Version) -> HttpResponse:
    form = submitted(ExportForm, request)
    ending, marks = form.pop("file"), {name: form.pop(name) for name in ("since", "notes")}
    return attachment(*export_version(version, ending, Options(**form), **marks))


@require_GET
@allow("download", Draft)
def original(request: Visit, draft: Draft) -> HttpResponse:
    return attachment(draft.file_name, "application/octet-stream", bytes(draft.original.data))


def attachment(name: str, media_type: str, data: bytes) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=one_line(name))
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})
