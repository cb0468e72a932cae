from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from studio.forms import ExportForm, submitted
from studio.permissions import Visit, allow
from translation.formats.options import LAYOUTS, PAPERS, Options
from translation.formats.writers import WRITERS, write_warnings
from translation.models import Draft, Version
from translation.services.exports import BILINGUAL, export_version, with_briefs_layout
from translation.services.gating import gate_report
from translation.services.versions import as_screenplay


@require_GET
@allow("download", Version)
def export(request: Visit, version: Version) -> HttpResponse:
    script = as_screenplay(version)
    context = {
        "version": version,
        "formats": [(s[1:], f.name, write_warnings(script, s)) for s, f in WRITERS.items()],
        "gates": gate_report(version),
        "bilingual": BILINGUAL,
        "layouts": LAYOUTS.items(),
        "papers": PAPERS.items(),
        "usual": with_briefs_layout(version, Options()).resolved(script.language),
    }
    return render(request, "export.html", context)


@require_GET
@allow("download", Version)
def download(request: Visit, version: Version) -> HttpResponse:
    form = submitted(ExportForm, request)
    return attachment(*export_version(version, form.pop("file"), Options(**form)))


@require_GET
@allow("download", Draft)
def original(request: Visit, draft: Draft) -> HttpResponse:
    return attachment(draft.file_name, "application/octet-stream", bytes(draft.original.data))


def attachment(name: str, media_type: str, data: bytes) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(data, content_type=media_type, headers={"Content-Disposition": disposition})
