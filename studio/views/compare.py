from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from review.services.comparison import compare
from studio.forms import ComparisonForm, submitted
from studio.permissions import Visit, allow
from translation.errors import Conflict
from translation.models import Translation


@require_GET
@allow("read", Translation)
def side_by_side(request: Visit, translation: Translation) -> HttpResponse:
    """Compare `left` and `right`, by version number. The default is the latest and its parent."""
    form = submitted(ComparisonForm, request)
    written = translation.versions.exclude(frozen_at=None).select_related("parent", "seat")
    latest = written.last()
    if not latest:
        raise Conflict("There is no written version to compare yet.")
    right = get_object_or_404(written, number=form["right"] or latest.number)
    usual = right.parent or written.exclude(pk=right.pk).last() or right
    left = get_object_or_404(written, number=form["left"] or usual.number)

    comparison = compare(left, right)
    scenes = [list(pairs) for _, pairs in groupby(comparison.pairs, lambda pair: pair.scene)]
    context = {
        "translation": translation,
        "versions": written,
        "left": left,
        "right": right,
        "sides": [left, right],
        "scenes": scenes,
        "changes": sum(pair.changed for pair in comparison.pairs),
        "unplaced": comparison.unplaced,
    }
    return render(request, "compare.html", context)
