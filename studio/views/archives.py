"""Taking a work out of the studio, and bringing one in."""

import re
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from studio.archives import exporting, importing
from studio.forms import UploadForm, submitted
from studio.permissions import Visit, allow, owner_only
from studio.views.downloads import attachment
from studio.wording import worded
from translation.models import Work


@require_GET
@allow("archive", Work)
def export_work(request: Visit, work: Work) -> HttpResponse:
    stem = re.sub(r"[^\w ]+", "", work.title)[:60].strip() or "work"
    with TemporaryFile(dir=settings.STET_HOME) as file:
        exporting.export_work(work, file)
        file.seek(0)
        return attachment(f"{stem}.stet", "application/octet-stream", file.read())


@require_POST
@owner_only
def import_work(request: Visit) -> HttpResponse:
    imported = importing.import_work(submitted(UploadForm, request)["file"])
    messages.info(request, _("The work is imported. Only you can open it until you invite others."))
    if imported.members:
        members = ", ".join(f"{name} ({worded(role)})" for name, role in imported.members)
        said = _("Invite people by the same names, and their edits are theirs again: %(members)s")
        messages.info(request, said % {"members": members})
    if imported.paused:
        messages.info(
            request, _("Its unfinished runs are paused, and spend nothing until resumed.")
        )
    return redirect("work", imported.work.pk)
