from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from review.models import Note, NoteEvent
from review.services import notes
from studio.forms import NoteForm, ResponseForm, submitted
from studio.permissions import Visit, allow
from translation.models import Version


@require_POST
@allow("note", Version)
def add(request: Visit, version: Version) -> HttpResponse:
    form = submitted(NoteForm, request)
    remark = notes.Remark(form["quote"], form["comment"], form["kind"], form["block"])
    author = _author(request)
    note = notes.add_note(version, remark, author, side=form["side"], offset=form["offset"] or 0)
    return _back_to(version, note)


@require_POST
@allow("note", Version)
def respond(request: Visit, version: Version, note_id: int) -> HttpResponse:
    note = get_object_or_404(version.translation.notes, pk=note_id)
    form = submitted(ResponseForm, request)
    may_close = "translate" in request.can or note.person == request.user
    if form["action"] != NoteEvent.Action.REPLY and not may_close:
        raise PermissionDenied("A reviewer can reply to any note, but close only their own.")
    notes.respond(version, note, form["action"], _author(request), form["text"])
    return _back_to(version, note)


def _author(request: Visit) -> notes.Author:
    return notes.Author(request.user.name, request.role, request.user)


def _back_to(version: Version, note: Note) -> HttpResponse:
    return redirect(f"{reverse('version', args=[version.pk])}#note-{note.pk}")
