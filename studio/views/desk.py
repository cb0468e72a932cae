"""The producer's desk: what waits for a decision, the brief, the rules and the history."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from agents.pipeline.errands import start_compiling, start_explaining
from review.models import Precedent
from review.services import answers, precedents
from studio.forms import QueryForm, RuleForm, submitted
from studio.permissions import Visit, allow
from studio.presenters.desk import desk_of
from translation.models import Query, Rule, Translation
from translation.screenplay.brief import ITEMS
from translation.services import briefs, personas, rules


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
    given = {item: request.POST[item] for item in ITEMS if item in request.POST}
    briefs.confirm_answers(translation, given, request.user)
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


@require_POST
@allow("decide", Query)
def answer_query(request: Visit, query: Query) -> HttpResponse:
    answers.answer(query, submitted(QueryForm, request)["answer"], request.user)
    return redirect("desk", query.translation_id)


@require_POST
@allow("decide", Translation)
def audience(request: Visit, translation: Translation) -> HttpResponse:
    descriptions, ticked = request.POST.getlist("description"), request.POST.getlist("seated")
    seated = [number for number in range(1, len(descriptions) + 1) if str(number) in ticked]
    personas.edit_personas(translation, descriptions, seated, request.user)
    return redirect("desk", translation.pk)


@require_POST
@allow("decide", Precedent)
def decide_precedent(request: Visit, precedent: Precedent) -> HttpResponse:
    accept = request.POST.get("decision") == "accept"
    precedents.decide(precedent, accept=accept, person=request.user)
    return redirect("desk", precedent.translation_id)
