"""When a stage cannot do all its work, that is said, and nothing is passed or paid twice."""

from dataclasses import replace
from decimal import Decimal

import pytest

from agents.budget import spent_by
from agents.models import Waste
from agents.pipeline import control
from agents.pipeline.estimates import estimate
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from review.services.threads import open_threads
from studio.presenters.report import report_of
from studio.presenters.runs import pilot_of
from tests.judging_kit import amending, judge, key_with, standard
from tests.standin import Say
from tests.studio_kit import finished, import_script, member, translate
from translation.services.contracts import correct_contract, story_of

REFUSAL = Say(stop="refusal")


@pytest.mark.parametrize(
    ("role", "reply", "left_out"),
    [
        ("audience", lambda seen: None, []),
        (
            "audience",
            lambda s: "student" in s.part("you") and REFUSAL,
            ["Readers who did not read it all"],
        ),
        ("detail", lambda seen: "Gulls" in seen.prompt and REFUSAL, ["Scenes with no contract"]),
        ("culture", lambda seen: Say("not JSON"), ["Sections with no cultural advice"]),
        ("grader", lambda seen: REFUSAL, ["Questions not graded"]),
    ],
)
def test_only_a_whole_screening_passes(version, standin, role, reply, left_out):
    standin.script(role, reply)
    judge(version, "screening")
    screened = report_of(version)["screened"]
    assert [what for what, _ in screened["left_out"]] == left_out
    assert screened["status"] == ("not_run" if left_out else "passed")


def test_a_scene_that_got_no_contract_gets_one_later(version, standin):
    standin.script("detail", amending(lambda reply, seen: reply["scenes"].pop()))
    judge(version, "contracts")
    assert version.draft.contracts.count() == 3
    assert "No reply gave their beats" in report_of(version)["remarks"][0]

    standin.scripts.clear()
    standin.seen.clear()
    judge(version, "contracts")

    assert version.draft.contracts.count() == 6
    assert {(seen.role, seen.part("script").count("=== scene")) for seen in standin.seen} == {
        ("detail", 1),
        ("director", 1),
    }


def test_continuity_notes_what_it_could_not_repair_and_says_what_it_could_not_read(work, standin):
    slip = {"kind": "invention", "block": key_with(work, "Flour"), "comment": "There is no dog."}
    found = {"findings": [{**slip, "source_quote": "Flour", "translation_quote": ""}]}
    standin.script("continuity", lambda seen: found if "Flour" in seen.prompt else Say("not JSON"))
    standin.script("reviser", amending(lambda reply, seen: reply.update(blocks=[])))

    version = standard(work, profile="quick", on=["continuity"], off=["cold_review"]).version

    assert ["no dog" in thread.note.comment for thread in open_threads(version)] == [True]
    assert report_of(version)["remarks"][0].startswith("Continuity left scenes out.")


def test_a_reply_that_the_budget_cuts_short_is_asked_for_again_whole(work, standin):
    standin.script("translator", lambda s: s.body["max_tokens"] < 64_000 and Say("{", "max_tokens"))
    run = translate(work, budget=Decimal(1))
    assert run.status == "paused" and Waste.objects.count() == 1

    control.set_budget(run, None)
    control.resume(run)

    assert finished(run).version.gaps == 0 and len(standin.requests("translator")) == 1 + 3


@pytest.mark.parametrize("engine", ["anthropic", "openai"])
def test_a_stream_that_breaks_counts_as_spending(work, standin, engine):
    standin.first("translator", lambda seen: Say(seen.usual_reply(), stop=None))
    run = translate(work, engine=engine, model="claude-opus-5-6")
    answered = sum(call.response.cost for step in run.steps.all() for call in step.calls.all())
    assert spent_by(run) - answered == Waste.objects.get().cost > 0


def test_a_resumed_run_does_not_repeat_what_another_language_did_meanwhile(work, standin):
    korean = start_translation(work, "ko", Order(unattended=True))
    control.cancel(korean)
    standard(work, "vi")
    standin.seen.clear()
    control.resume(korean)

    assert finished(korean).status == "finished"
    source_side = {"extractor", "glossary_editor", "structure", "detail", "address", "director"}
    assert source_side.isdisjoint(seen.role for seen in standin.seen)


def test_an_estimate_allows_for_taking_over_another_languages_analysis(work, standin):
    _, second = (start_translation(work, to, Order(), estimate_first=True) for to in ("ko", "vi"))
    shown = estimate(second)
    control.resume(second)
    assert shown.dollars[1] == pytest.approx(estimate(second).dollars[1])


def test_a_pilot_is_stale_once_its_contract_is_corrected(work, standin):
    run = standard(work, unattended=False)
    assert not pilot_of(run)["stale"]
    told = story_of(run.version.draft)
    changed = replace(told.contracts[1], intent="Another.")
    correct_contract(
        run.version.draft, told.scenes[0], changed, member(work, "producer"), revision_seen=1
    )
    assert pilot_of(run)["stale"]


def test_one_korean_word_in_a_question_keeps_it_from_an_english_audience(db, standin):
    ask = amending(lambda reply, seen: reply["risks"][0].update(question="What is 형 here?"))
    standin.script("culture", ask)
    standard(import_script("S#1. 부엌 (밤)\n\n민수가 형 앞에서 웃는다.\n"), "en")
    assert ["형" in seen.prompt for seen in standin.requests("audience")] == [False] * 4


def test_words_that_neither_text_has_are_not_quoted(version, work, standin):
    flour = key_with(work, "Flour")
    fault = {"kind": "meaning", "block": flour, "comment": "Wrong.", "serious": True}
    fault |= {"source_quote": "MADE UP", "translation_quote": "MADE UP"}
    standin.script(
        "auditor", amending(lambda r, s: "Flour" in s.prompt and r["findings"].append(fault))
    )
    judge(version, "audit")
    (thread,) = open_threads(version)
    assert thread.anchor.start_key == flour and "Source: “Flour hangs" in thread.note.comment


def test_investors_give_no_verdict_on_nothing(work, standin):
    standin.script("translator", lambda seen: REFUSAL)
    version = standard(work, profile="quick", on=["investors"]).version
    assert {each.verdict for each in version.appraisals.all()} == {"not_run"}


@pytest.mark.parametrize(
    "text", ["INT. ROOM - DAY\n\n...\n\nBOB\n...\n", "INT. ROOM - DAY\n\nEXT. YARD - DAY\n"]
)
def test_a_script_with_nothing_to_say_still_finishes(db, standin, text):
    assert standard(import_script(text), profile="thorough").status == "finished"
