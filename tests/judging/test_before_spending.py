"""The estimate, the budget, the pilot and its approval, and choosing stages."""

from decimal import Decimal

import pytest
from django.db.models import Sum

from agents.budget import spent_by
from agents.engines import get_engine
from agents.models import Response, Run, Step
from agents.pipeline import approval, control
from agents.pipeline.errands import start_planning
from agents.pipeline.estimates import estimate
from agents.pipeline.execution import execute
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_stages, start_translation
from agents.pipeline.progress import progress_of
from agents.pipeline.queue import claim_ready
from agents.stages import PROFILES, chosen_stages
from review.services import answers
from review.services.threads import open_threads
from studio.presenters.runs import pilot_of, plan_of
from tests.judging_kit import amending, finds, judge, key_with, set_brief, standard
from tests.studio_kit import drain, finished, lock, member, rewording
from translation.errors import BadInput, Conflict
from translation.services import locks
from translation.services.standards import lock_revision
from translation.services.works import translation_into

QUICK_ROLES = {"extractor", "glossary_editor", "lexicon", "translator", "cold_reviewer"}
STANDARD_ROLES = QUICK_ROLES | {
    *("structure", "detail", "address", "director", "director_locks", "culture", "acting"),
    *("auditor_blind", "auditor", "audience", "grader", "polisher"),
}
THOROUGH_ROLES = STANDARD_ROLES | {
    *("continuity", "format", "investor", "leak_finder", "leak_reader", "leak_grader"),
}


def roles(standin):
    return {seen.role for seen in standin.seen}


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ({"profile": "quick"}, QUICK_ROLES),
        ({}, STANDARD_ROLES),
        ({"profile": "thorough"}, THOROUGH_ROLES),
        ({"off": ["screening"]}, STANDARD_ROLES - {"culture", "audience", "grader"}),
        ({"profile": "quick", "on": ["format"]}, QUICK_ROLES | {"format"}),
        ({"off": ["contracts"]}, QUICK_ROLES | {"acting", "polisher"}),
    ],
)
def test_a_profile_and_its_switches_decide_which_roles_are_called(work, standin, order, expected):
    assert standard(work, **order).status == "finished"
    assert roles(standin) == expected


def test_a_stage_brings_what_it_needs():
    assert chosen_stages((), ["correction"]) == ["contracts", "audit", "arbitration", "correction"]
    assert "correction" not in chosen_stages(PROFILES["standard"].stages, off=["audit"])


def test_nothing_is_spent_until_the_estimate_is_accepted_and_it_brackets_the_bill(work, standin):
    run = finished(start_translation(work, "ko", Order(unattended=True), estimate_first=True))
    expected = estimate(run)
    assert standin.seen == [] and not progress_of(run.pk).working

    control.resume(run)
    assert finished(run).status == "finished"

    read = Response.objects.aggregate(total=Sum("input_tokens"))["total"]
    assert expected.tokens_in[0] < read < expected.tokens_in[1]
    assert expected.dollars[0] < spent_by(run) < expected.dollars[1]


def test_an_unpriced_model_has_no_cost_estimate_and_cannot_keep_a_budget(work, standin):
    run = finished(start_translation(work, "ko", Order(model="claude-x", budget=Decimal(5))))
    assert estimate(run).dollars is None and "price unknown" in str(estimate(run))
    assert (run.status, standin.seen) == ("paused", []) and "has no price" in run.message


def test_a_budget_pauses_the_run_short_of_itself_and_nothing_is_paid_twice(work, standin):
    run = standard(work, budget=Decimal("0.15"))
    assert run.status == "paused" and "$0.15 budget" in run.message
    assert 0 < spent_by(run) <= Decimal("0.15")
    assert all(seen.body["max_tokens"] * 10e-6 < 0.15 for seen in standin.seen)

    control.set_budget(run, Decimal(50))
    control.resume(run)

    assert finished(run).status == "finished"
    assert len(standin.seen) == len({seen.system + seen.prompt for seen in standin.seen})


def test_calls_in_flight_count_against_the_budget(work, standin, monkeypatch):
    start_translation(work, "ko", Order(budget=Decimal(1)))
    first, second, *_ = claim_ready()
    engine = get_engine("anthropic")
    send = engine.send
    monkeypatch.setattr(engine, "send", lambda request: execute(*second) or send(request))

    execute(*first)

    assert len(standin.seen) == 1
    assert Step.objects.get(pk=second[0]).status == "ready"
    assert Run.objects.get().status == "active"


def test_a_correction_is_paid_from_the_same_budget(work, standin):
    standin.script("auditor", finds("Flour", once=True))
    run = standard(work, budget=Decimal(50))
    correction = run.sequels.get()
    assert correction.budget == 50
    assert spent_by(correction) == Response.objects.aggregate(total=Sum("cost"))["total"]


@pytest.fixture
def waiting(work, standin):
    return standard(work, unattended=False)


def test_the_run_waits_after_one_gated_scene_until_the_producer_approves(waiting, work, standin):
    (request,) = standin.requests("translator")
    pilot, progress = pilot_of(waiting), progress_of(waiting.pk)
    assert [row.source.kind for row in pilot["rows"]].count("heading") == 1
    assert all(row.target for row in pilot["rows"]) and request.part("previous_source") == ""
    assert {gate["name"]: gate["status"] for gate in pilot["gates"]}["numbers"] == "passed"
    assert progress.awaiting and not progress.working
    states = [node.state for phase in plan_of(waiting, progress.steps) for node in phase]
    assert states[:4] == ["done", "done", "waiting", "to come"]

    producer = member(work, "producer")
    approval.approve(waiting, producer, revision_seen=pilot["revision"])

    run = finished(waiting)
    assert (run.status, run.pilot_approved_by) == ("finished", producer)
    assert set(run.translation.locks.values_list("status", flat=True)) == {"approved"}
    with pytest.raises(Conflict):
        approval.approve(run, producer)


def test_a_lock_that_the_producer_has_not_seen_is_not_approved(waiting, work):
    seen = lock_revision(waiting.translation)
    locks.suggest(waiting.translation.locks.get(source="MARA"), "미라", member(work, "translator"))
    with pytest.raises(Conflict):
        approval.approve(waiting, member(work, "producer"), revision_seen=seen)


def test_the_pilot_can_be_translated_again_under_a_changed_lock(waiting, work):
    locks.approve(waiting.translation.locks.get(source="MARA"), "미라", member(work, "producer"))
    approval.repeat_pilot(waiting)
    drain()
    assert "미라" in [row.target.text for row in pilot_of(waiting)["rows"]]
    assert progress_of(waiting.pk).awaiting


def test_a_pilot_that_a_gate_blocks_is_shown_with_the_finding(work, standin):
    lock(translation_into(work, "ko"), "forbidden", target="기름")
    standin.script("translator", rewording("Oil", "기름 값이 40 크라운이야."))
    run = standard(work, unattended=False)
    failed = [gate["name"] for gate in pilot_of(run)["gates"] if gate["status"] == "failed"]
    assert failed == ["locks"] and progress_of(run.pk).awaiting


def test_going_on_past_approvals_leaves_them_pending(waiting):
    approval.go_on_unapproved(waiting)
    run = finished(waiting)
    assert (run.status, run.pilot_approved_by) == ("finished", None)
    assert set(run.translation.locks.values_list("status", flat=True)) == {"pending"}


def test_a_query_is_answered_in_the_packet_if_in_time_and_else_in_a_note(work, standin):
    oil, flour = key_with(work, "Oil"), key_with(work, "Flour")

    def ask(reply, seen):
        keys = (key for key in (oil, flour) if str(key) in seen.blocks())
        reply["queries"] = [{"block": key, "question": f"Whose {key}?"} for key in keys]

    standin.script("translator", amending(ask))
    run, producer = standard(work, unattended=False, off=["cold_review"]), member(work, "producer")
    answers.answer(run.translation.queries.get(), "Otto's.", producer)
    approval.approve(run, producer)
    version = finished(run).version
    assert f"block {oil}: Whose {oil}? Otto's." in standin.requests("translator")[1].part("context")
    assert open_threads(version) == []

    answers.answer(version.translation.queries.get(answer=""), "The baker's.", producer)

    (thread,) = open_threads(version)
    assert thread.anchor.start_key == flour and "The baker's." in thread.note.comment


def test_one_language_goes_on_with_the_analysis_when_the_other_is_not_accepted(work, standin):
    order = Order(unattended=True)
    korean, vietnamese = (
        start_translation(work, to, order, estimate_first=True) for to in ("ko", "vi")
    )
    control.resume(vietnamese)
    assert (finished(vietnamese).status, finished(korean).status) == ("finished", "proposed")
    control.resume(korean)
    assert finished(korean).status == "finished"
    assert len(standin.requests("structure")) == 1


def test_stages_run_on_an_existing_version_and_are_not_paid_for_twice(version, standin):
    assert judge(version, "audit").status == "finished"
    assert roles(standin) == {
        "structure",
        "detail",
        "address",
        "director",
        "auditor_blind",
        "auditor",
    }
    standin.seen.clear()
    judge(version, "audit")
    assert standin.seen == [] and version.translation.versions.count() == 1
    for stage, cause in (("pilot", "being written"), ("cold_review", "something to do")):
        with pytest.raises(BadInput, match=cause):
            start_stages(version, [stage])


def test_a_wish_only_picks_parameters_and_the_run_waits(work, standin):
    picked = {
        "profile": "quick",
        "switch_on": ["audit"],
        "budget_dollars": 20,
        "left_out": "Rhyme.",
    }
    standin.first("planner", {**picked, "switch_on": ["delete_everything"]}, picked)

    errand = finished(start_planning(work, ["ko", "vi"], "Audit it, in rhyme.", Order(), None))

    assert roles(standin) == {"planner"} and "lantern" not in standin.seen[0].prompt.lower()
    assert [(run.status, run.budget, run.seat.stages) for run in errand.sequels.all()] == [
        ("proposed", 20, ["contracts", "cold_review", "audit"])
    ] * 2


@pytest.mark.parametrize(("craft", "state"), [("", "not run"), ("Cooking", "done")])
def test_the_plan_does_not_show_an_adviser_that_nobody_named_as_done(work, standin, craft, state):
    set_brief(work, member(work, "producer"), adviser=craft)
    run = standard(work)

    nodes = (node for phase in plan_of(run, progress_of(run.pk).steps) for node in phase)

    assert [node.state for node in nodes if node.title == "Adviser"] == [state]
