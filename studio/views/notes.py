from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from agents.pipeline.saving import with_edits
from review.anchoring import locate, pieces
from review.models import Note, NoteEvent
from review.services import notes
from review.services.succession import bring_forward
from studio.forms import NoteForm, ResponseForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.patches import patched
from studio.presenters.sheet import Sheet
from studio.receipts import once
from translation.models import Version
from translation.screenplay.rows import hosts, texts
from translation.services.copies import copy_of, current_version
from translation.services.versions import version_rows


@require_POST
@allow("note", Version)
def add(request: Visit, version: Version) -> HttpResponse:
    form = submitted(NoteForm, request)
    remark = notes.Remark(form["quote"], form["comment"], form["kind"], form["block"])
    meant, side, offset = _meant(request, version), form["side"], form["offset"] or 0
    if side == Note.Side.TRANSLATION and _quotes_edits(request, meant, remark, offset):
        version = meant = with_edits(meant, request.user)
    with once(request) as receipt:
        # The quote is found in the text that the person saw, and followed from there.
        note = notes.add_note(
            version, remark, _author(request), side=side, offset=offset, only_there=True
        )
        bring_forward(note, meant)
        receipt.location = _address(meant.pk, note)
    return _back_to(request, meant, note)


@require_POST
@allow("note", Version)
def respond(request: Visit, version: Version, note_id: int) -> HttpResponse:
    note = get_object_or_404(version.translation.notes, pk=note_id)
    form = submitted(ResponseForm, request)
    may_close = "translate" in request.can or note.person == request.user
    if form["action"] != NoteEvent.Action.REPLY and not may_close:
        raise PermissionDenied(_("A reviewer can reply to any note, but close only their own."))
    meant = _meant(request, version)
    with once(request) as receipt:
        receipt.location = _address(meant.pk, note)
        if request.POST.get("follows"):
            bring_forward(note, meant)
        notes.respond(meant, note, form["action"], _author(request), form["text"])
    return _back_to(request, meant, note)


@require_GET
@allow("read", Note)
def link(request: Visit, note: Note) -> HttpResponse:
    """A note on the current version or, if it was closed before that, on the last that has it."""
    versions = list(note.anchors.order_by("version").values_list("version", flat=True))
    current = note.translation.current_id
    return redirect(_address(current if current in versions else versions[-1], note))


def _meant(request: Visit, version: Version) -> Version:
    """A page that follows the current version may not have heard of the newest yet."""
    current = version.translation.current
    if current and current != version and request.POST.get("follows"):
        return current_version(version.translation)
    return version


def _quotes_edits(request: Visit, version: Version, remark: notes.Remark, offset: int) -> bool:
    """A note is anchored in a version, so the unsaved words that it quotes must be saved first."""
    if version.pk != version.translation.current_id or "translate" not in request.can:
        return False
    copy = copy_of(version.translation, request.user)
    if not copy.changed or not (row := hosts(copy.rows).get(remark.block or 0)):
        return False
    shown = texts((other for other in copy.rows if other.section == row.section), "translation")
    stored = texts(version_rows(version, row.section), "translation")
    where = locate(shown, remark.quote, remark.block, offset)
    return bool(where and any(shown[key] != stored.get(key) for key, *_at in pieces(where, shown)))


def _author(request: Visit) -> notes.Author:
    return notes.Author(request.user.name, request.role, request.user)


def _address(version_id: int, note: Note) -> str:
    return f"{reverse('version', args=[version_id])}#note-{note.pk}"


def _back_to(request: Visit, version: Version, note: Note) -> HttpResponse:
    sheet, anchor = Sheet(version, request.user, request.can), note.anchors.get(version=version)
    row = hosts(version_rows(version, anchor.section)).get(anchor.start_key or 0)
    return patched(request, _address(version.pk, note), sheet.around(row, anchor.section))
