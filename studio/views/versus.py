"""Starting a blind comparison, and judging one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from agents.evaluation.versus import baseline, starting, voting
from agents.models import Evaluation
from studio.forms import submitted
from studio.forms.evaluations import setup_of, version_of
from studio.forms.versus import PlaceForm, VersusForm, VoteForm
from studio.permissions import Visit, allow
from studio.presenters.ballot import ballot_page
from studio.views.downloads import attachment
from translation.formats.writers import get_format, write_screenplay
from translation.models import Translation


@require_POST
@allow("translate", Translation)
def start(request: Visit, translation: Translation) -> HttpResponse:
    form = submitted(VersusForm, request)
    evaluation = starting.start(
        version_of(translation, form["version"]),
        None if form["other"] is None else version_of(translation, form["other"]),
        setup_of(form, request.user),
        starting.Panel(form["judges"], form["judge_engine"], form["judge_model"]),
    )
    if form["judges"] == "people" and evaluation.other:
        return redirect("evaluation", evaluation.pk)
    return redirect("run", evaluation.run_id)


@require_POST
@allow("note", Evaluation)
def begin_turn(request: Visit, evaluation: Evaluation) -> HttpResponse:
    voting.begin_turn(evaluation, request.user)
    return redirect("ballot", evaluation.pk)


@require_GET
@allow("note", Evaluation)
def ballot(request: Visit, evaluation: Evaluation) -> HttpResponse:
    turn = evaluation.turns.filter(person=request.user, ended_at=None).first()
    if not turn or not voting.is_sealed(evaluation):
        return redirect("evaluation", evaluation.pk)
    context = ballot_page(evaluation, turn, submitted(PlaceForm, request)["pair"])
    return render(request, "evaluations/ballot.html", context)


@require_POST
@allow("note", Evaluation)
def vote(request: Visit, evaluation: Evaluation) -> HttpResponse:
    form = submitted(VoteForm, request)
    voting.vote(evaluation, request.user, form["pair"], form["choice"])
    return redirect(reverse("ballot", args=[evaluation.pk], query={"pair": form["pair"] + 1}))


@require_POST
@allow("note", Evaluation)
def end_turn(request: Visit, evaluation: Evaluation) -> HttpResponse:
    voting.end_turn(evaluation, request.user)
    return redirect("evaluation", evaluation.pk)


@require_GET
@allow("download", Evaluation)
def download_baseline(request: Visit, evaluation: Evaluation) -> HttpResponse:
    voting.keep_blind(evaluation, request.user)
    script = write_screenplay(baseline.baseline_screenplay(evaluation), ".fountain")
    name = f"baseline-{evaluation.pk}.fountain"
    return attachment(name, get_format(".fountain").media_type, script)
