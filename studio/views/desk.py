"""The producer's desk: what waits for a decision, the brief, the rules and the history."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from agents.pipeline.errands import start_compiling, start_explaining
from studio.forms import RuleForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.desk import desk_of
from translation.models import Rule, Translation
from translation.screenplay.brief import ITEMS
from translation.services import briefs, rules


@require_GET
@allow("read", Translation)
def desk(request: Visit, translation: Translation) -> HttpResponse:
    return render(request, "desk.html", desk_of(translation))


@require_GET
@allow("read", Translation)
def history(request: Visit, translation: Translation) -> HttpResponse:
    decisions = Paginator(translation.decisions.select_related("person"), 200)
    page = decisions.get_page(request.GET.get("page"))
    return render(request, "history.html", {"translation": translation, "decisions": page})


@require_POST
@allow("decide", Translation)
def brief(request: Visit, translation: Translation) -> HttpResponse:
    answers = {item: request.POST[item] for item in ITEMS if item in request.POST}
    briefs.confirm_answers(translation, answers, request.user)
    return redirect("desk", translation.pk)


@require_POST
@allow("decide", Translation)
def explain(request: Visit, translation: Translation) -> HttpResponse:
    start_explaining(translation, request.user)
    return redirect("desk", translation.pk)


@require_POST
@allow("decide", Translation)
def add_rule(request: Visit, translation: Translation) -> HttpResponse:
    """Rules written as JSON are added as they are. A sentence goes to a model first."""
    text = submitted(RuleForm, request)["rule"]
    if text.startswith(("[", "{")):
        rules.add_rules(translation, rules.rules_from_json(text), request.user)
    else:
        start_compiling(translation, text, request.user)
    return redirect("desk", translation.pk)


@require_POST
@allow("decide", Rule)
def decide_rule(request: Visit, rule: Rule) -> HttpResponse:
    rules.decide_rule(rule, confirm=request.POST.get("decision") == "confirm", person=request.user)
    return redirect("desk", rule.translation_id)
