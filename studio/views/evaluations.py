"""A translation's evaluations, and one of them."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from agents.engines import ENGINES
from agents.engines.base import EFFORTS
from agents.evaluation.records import as_data
from agents.evaluation.versus.voting import keep_blind
from agents.models import Evaluation
from studio.permissions import Visit, allow
from studio.presenters.evaluations import listed, page_of
from translation.models import Translation


@require_GET
@allow("read", Translation)
def listing(request: Visit, translation: Translation) -> HttpResponse:
    stored = Evaluation.objects.filter(run__translation=translation).order_by("-id")
    related = stored.select_related("run", "version", "other")
    context = {
        "translation": translation,
        "evaluations": [listed(each, request) for each in related],
        "versions": translation.versions.exclude(frozen_at=None).order_by("-number"),
        "engines": ENGINES,
        "efforts": EFFORTS,
    }
    return render(request, "evaluations/list.html", context)


@require_GET
@allow("read", Evaluation)
def evaluation(request: Visit, evaluation: Evaluation) -> HttpResponse:
    return render(request, "evaluations/one.html", page_of(evaluation, request))


@require_GET
@allow("download", Evaluation)
def download(request: Visit, evaluation: Evaluation) -> HttpResponse:
    keep_blind(evaluation, request.user)
    name = content_disposition_header(True, f"{evaluation.kind}-{evaluation.pk}.json")
    return JsonResponse(
        as_data(evaluation),
        headers={"Content-Disposition": name},
        json_dumps_params={"ensure_ascii": False, "indent": 1},
    )
