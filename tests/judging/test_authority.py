"""Whose word counts, and for how long: a person's, then the director's, then a judge's."""

from dataclasses import replace

import pytest

from review.services.notes import respond
from review.services.objections import source_level
from review.services.threads import open_threads
from tests.judging_kit import amending, audited, finds, judge, key_with, rules, standard, story
from tests.standin.reading import numbered
from tests.studio_kit import CLEAN_REVIEW, author, member, person_note, revise, thread_of
from translation.services.contracts import correct_contract, revision_of


@pytest.fixture(autouse=True)
def no_cold_notes(standin):
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)


@pytest.fixture
def ruled_at_source(work, standin):
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", rules("source", at_source="keep"))
    return standard(work).version


def test_a_source_level_ruling_does_not_cover_new_words(ruled_at_source):
    person_note(ruled_at_source, "Flour")
    assert audited(revise(ruled_at_source)).status == "failed"


def test_a_note_that_a_person_reopens_is_no_longer_a_models_to_close(
    ruled_at_source, work, standin
):
    version, note = ruled_at_source, ruled_at_source.translation.notes.get()
    respond(version, note, "reopen", author(work, "producer"))
    assert source_level(version) == [] and audited(version).status == "failed"

    kept = {"note": note.pk, "outcome": "kept", "reason": "Is it not fine?"}
    standin.script("reviser", lambda seen: {"blocks": [], "answers": [kept]})
    thread = thread_of(revise(version), note)

    assert (thread.status, thread.events[-1].action) == ("open", "question")


def test_the_director_leaves_a_finding_to_the_person_who_took_it_up(version, work, standin):
    standin.script("auditor", finds("Flour"))
    judge(version, "audit")
    respond(version, version.translation.notes.get(), "reply", author(work), "This must be fixed.")
    judge(version, "arbitration")
    assert standin.requests("arbiter") == [] and len(open_threads(version)) == 1


def test_a_frozen_beat_does_not_shield_a_line_in_it_that_is_upheld(work, standin):
    bakery = str(key_with(work, "BAKERY"))

    def flatten(reply, seen):
        for scene in reply["scenes"]:
            scene["beats"][0]["emotion"] -= 3 * (scene["scene"] == bakery)

    def rule(seen):
        reply = rules("translator", at_source="direction")(seen)
        for ruling, said in zip(
            reply["rulings"], numbered(seen.part("findings")).values(), strict=True
        ):
            ruling["route"] = "source" if said.startswith("emotion") else "translator"
        return reply

    standin.script("auditor_blind", amending(flatten))
    standin.script("auditor", finds("Flour", kind="invention", once=True))
    standin.script("arbiter", rule)
    run = standard(work)

    assert list(standin.requests("reviser")[0].blocks("translation")) == [
        str(key_with(work, "Flour"))
    ]
    assert len(source_level(run.version)) == 1 and run.sequels.exists()


def test_dismissing_a_duplicate_is_no_improvement(work, standin):
    def twice(seen):
        reply = finds("Flour")(seen)
        return {**reply, "findings": reply["findings"] * 2}

    standin.script("auditor", twice)
    standin.script("arbiter", amending(lambda r, seen: r["rulings"][1].update(route="dismissed")))
    assert not standard(work).sequels.exists()


def test_a_failure_that_one_audit_missed_fails_again_in_the_next(version, work, standin):
    statuses = []
    for turn, auditor in enumerate([finds("Flour"), lambda seen: None, finds("Flour")]):
        standin.script("auditor", auditor)
        judge(version, "audit")
        statuses.append(audited(version).status)
        scene = story(version).scenes[2]
        changed = replace(story(version).contracts[scene.key], intent=f"Turn {turn}.")
        seen = revision_of(version.draft, scene)
        correct_contract(
            version.draft, scene, changed, member(work, "producer"), revision_seen=seen
        )
    assert statuses == ["failed", "passed", "failed"]


def test_an_audit_of_the_same_words_is_reused_with_its_notes(work, standin):
    standin.script("auditor", finds("Flour"))
    standard(work, off=["arbitration"])
    assert audited(standard(work, profile="quick").version).status == "not_run"

    again = standard(work, off=["arbitration"]).version

    assert (audited(again).status, len(open_threads(again))) == ("failed", 1)
    assert len(standin.requests("auditor")) == 3


def test_a_payoff_is_kept_from_the_judges_whose_comments_reach_the_reviser(work, standin):
    plant = {"block": key_with(work, "Gulls"), "quote": "empty net", "link": "SPOILER"}
    plant["payoff_block"] = key_with(work, "dinghy")
    standin.script("structure", amending(lambda reply, seen: reply.update(setups=[plant])))
    standin.script("auditor", finds("Gulls", kind="setup", once=True))
    standard(work)
    shown = [seen for seen in standin.seen if seen.role in ("auditor", "arbiter", "reviser")]
    told = ["SPOILER" in seen.prompt for seen in shown if "empty net" in seen.part("source")]
    assert told == [False] * 4
