"""The producer's page of names and terms."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from review.services.lock_notes import flag_old_spellings
from studio.permissions import Visit, allow
from studio.presenters.desk import lock_groups
from translation.errors import BadInput
from translation.models import Translation
from translation.services import locks


@require_GET
@allow("read", Translation)
def desk(request: Visit, translation: Translation) -> HttpResponse:
    groups = lock_groups(translation)
    context = {
        "translation": translation,
        "groups": groups,
        "pending": sum(group.pending for group in groups),
    }
    return render(request, "locks.html", context)


@require_POST
@allow("decide", Translation)
def decide(request: Visit, translation: Translation) -> HttpResponse:
    """Approve or reject the locks in `lock`, each with its spelling in `target`."""
    known = {str(lock.pk): lock for lock in translation.locks.all()}
    chosen, targets = request.POST.getlist("lock"), request.POST.getlist("target")
    decision = request.POST.get("decision")
    if decision not in ("approve", "reject") or not chosen or not set(chosen) <= set(known):
        raise BadInput("Choose a lock of this translation, and approve or reject it.")
    if targets and len(targets) != len(chosen):
        raise BadInput("Give one spelling for each lock.")
    with transaction.atomic():
        for index, lock in enumerate(known[pk] for pk in chosen):
            if decision == "reject":
                locks.reject(lock, request.user)
            else:
                locks.approve(lock, targets[index] if targets else lock.target, request.user)
        if translation.current:
            flag_old_spellings(translation.current)
    return redirect("locks", translation.pk)
