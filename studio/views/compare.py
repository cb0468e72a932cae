from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from agents.evaluation.standing import to_confirm
from review.services import choices
from review.services.comparison import compare
from studio.forms import ComparisonForm, submitted
from studio.forms.workbench import ChoiceForm
from studio.permissions import Visit, allow
from studio.presenters.comparison import parts_of
from studio.presenters.patches import copy_bar, patched
from translation.errors import Conflict
from translation.models import Translation
from translation.services.copies import copy_of


@require_GET
@allow("read", Translation)
def side_by_side(request: Visit, translation: Translation) -> HttpResponse:
    """Compare `left` and `right`, by version number. The default is the latest and its parent."""
    form = submitted(ComparisonForm, request)
    written = translation.versions.exclude(frozen_at=None).select_related("parent", "seat")
    latest = written.last()
    if not latest:
        raise Conflict(_("There is no written version to compare yet."))
    right = get_object_or_404(written, number=form["right"] or latest.number)
    usual = right.parent or written.exclude(pk=right.pk).last() or right
    left = get_object_or_404(written, number=form["left"] or usual.number)

    comparison = compare(left, right)
    copy = copy_of(translation, request.user) if "translate" in request.can else None
    open_choices = choices.choices_in(comparison.pairs, copy) if copy else {}
    shown = {answer for pair in comparison.pairs for answer in pair.answers}
    corrections = [each for each in to_confirm(right) if each.answer in shown]
    context = {
        "translation": translation,
        "versions": written,
        "left": left,
        "right": right,
        "sides": [left, right],
        "version": right,
        "parts": parts_of(translation, comparison.pairs, open_choices),
        "copy": copy,
        "decidable": bool(open_choices),
        "changes": sum(pair.changed for pair in comparison.pairs),
        "unplaced": comparison.unplaced,
        "corrections": corrections,
        "unconfirmed": {each.answer.pk for each in corrections},
    }
    return render(request, "compare.html", context)


@require_POST
@allow("translate", Translation)
def choose(request: Visit, translation: Translation) -> HttpResponse:
    """Accept or reject one change, or all that are left, into the working copy."""
    form = submitted(ChoiceForm, request)
    left, right = (
        get_object_or_404(translation.versions, number=form[s]) for s in ("left", "right")
    )
    way, which = form["choice"].split()
    keys = None if which == "all" else [int(which)]
    made = choices.choose(left, right, request.user, keys, accept=way == "accept")
    controls = (render_to_string("parts/choice.html", {"key": k, "choice": made[k]}) for k in made)
    address = f"{reverse('compare', args=[translation.pk])}?left={left.number}&right={right.number}"
    return patched(
        request, address, *controls, copy_bar(request, copy_of(translation, request.user))
    )
