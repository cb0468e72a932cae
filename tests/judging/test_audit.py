"""The blind audit, the check during the relay, and contracts that a person corrects."""

from dataclasses import replace

import pytest

from agents.models import Call, Step
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from review.models import Note
from review.services.threads import open_threads, threads_on
from tests.judging_kit import amending, audited, finds, judge, key_with, set_brief, standard, story
from tests.standin import Say
from tests.studio_kit import (
    drain,
    import_script,
    lock,
    member,
    person_note,
    revise,
    rewording,
    row_with,
)
from translation.errors import BadInput, Conflict
from translation.screenplay.contracts import Fact
from translation.screenplay.spelling import INFERRED
from translation.services.contracts import correct_contract, stale_scenes
from translation.services.gating import gate_report
from translation.services.versions import version_rows
from translation.services.works import translation_into


def shifted(by):
    def change(reply, seen):
        if "scene 1 " in seen.prompt:
            reply["scenes"][0]["beats"][0]["emotion"] += by

    return amending(change)


@pytest.mark.parametrize(
    ("gap", "severities", "status"),
    [
        (1, [], "passed"),
        (2, ["warn"], "passed"),
        (-2, ["warn"], "passed"),
        (3, ["fail"], "failed"),
        (-3, ["fail"], "failed"),
    ],
)
def test_an_emotion_gap_of_two_warns_and_of_three_fails(version, standin, gap, severities, status):
    standin.script("auditor_blind", shifted(gap))
    judge(version, "audit")
    report = audited(version)
    assert [found.objection.severity for found in report.findings] == severities
    assert (report.status, report.examined) == (status, 12)
    assert (report.beats, report.beats_held) == (6, 5 if status == "failed" else 6)
    assert report.emotions[0].translation - report.emotions[0].source == gap


def test_the_blind_reading_is_stored_before_the_source_is_shown(version, standin):
    judge(version, "audit")
    for call in Call.objects.filter(role="auditor"):
        blind = call.step.needs.get()
        assert blind.calls.get().response.created_at < call.created_at
        assert blind.result["readings"] and "Read blind." in call.prompt


@pytest.mark.parametrize(
    ("kind", "serious", "severity", "side"),
    [
        ("omission", True, "fail", "source"),
        ("addition", False, "warn", "translation"),
        ("invention", False, "fail", "translation"),
        ("ledger", False, "fail", "translation"),
    ],
)
def test_a_finding_is_an_anchored_note_that_quotes_both_texts(
    version, standin, kind, serious, severity, side
):
    standin.script("auditor", finds("warm air", kind=kind, serious=serious))
    judge(version, "audit")

    (thread,), row = open_threads(version), row_with(version, "warm air")
    both = thread.note.quote + thread.note.comment
    assert "warm air" in both and row.target.text.split()[0] in both
    assert (thread.anchor.state, thread.anchor.start_key, thread.note.side) == (
        "found",
        row.key,
        side,
    )
    assert version.objections.get().severity == severity


@pytest.mark.parametrize(
    ("role", "change", "reason"),
    [
        ("auditor_blind", lambda reply, seen: reply["scenes"][0].update(beats=[]), "Missing beats"),
        ("auditor", lambda reply, seen: reply["sound_actions"].pop(0), "Missing action lines"),
    ],
)
def test_a_scene_with_an_uncovered_beat_or_action_line_is_not_run(
    version, standin, role, change, reason
):
    standin.script(role, amending(change))
    run = judge(version, "audit")
    report = audited(version)
    assert reason in standin.requests(role)[-1].prompt and len(standin.requests(role)) == 12
    assert (run.status, report.status, len(report.unaudited)) == ("finished", "not_run", 3)


def test_a_refused_scene_has_no_contract_and_the_rest_is_audited(work, standin):
    standin.script("detail", lambda seen: "charity" in seen.prompt and Say(stop="refusal"))
    report = audited(standard(work).version)
    assert (report.status, [str(scene) for scene in report.unaudited]) == ("not_run", ["Scene 3"])


def test_a_persons_revision_is_audited_again_only_where_it_changed(version, standin):
    judge(version, "audit")
    person_note(version, "Flour")
    standin.seen.clear()

    child = revise(version)

    (blind,) = standin.requests("auditor_blind")
    assert blind.prompt.count("=== scene") == 1 and audited(child).status == "passed"
    assert standin.requests("arbiter") == []


def correct(version, position, **changes):
    told = story(version)
    scene = told.scenes[position]
    contract = replace(told.contracts[scene.key], **changes)
    person = member(version.translation.work, "translator")
    correct_contract(version.draft, scene, contract, person, revision_seen=1)


def names(scenes):
    return [scene.name for scene in scenes]


def test_a_corrected_contract_makes_its_translation_and_audit_stale(work, standin):
    standin.script("auditor", finds("Flour", once=False))
    version = standard(work, off=["arbitration", "cold_review"]).version

    correct(version, 2, intent="Pride.")

    assert names(stale_scenes(version, story(version))) == names(audited(version).stale) == ["3"]
    standin.scripts.clear()
    standin.seen.clear()
    judge(version, "audit")
    assert [seen.prompt.count("Pride.") for seen in standin.requests("auditor")] == [1]
    assert audited(version).status == "passed" and open_threads(version) == []
    with pytest.raises(Conflict):
        correct(version, 2, intent="From a second tab.")


def test_a_corrected_ledger_reaches_the_later_scenes_of_those_concerned(work, standin):
    version = standard(work).version
    correct(version, 2, ledger=(Fact("prop", "bicycle", "Stolen."),))
    assert names(stale_scenes(version, story(version))) == ["3", "4"]
    assert audited(version).status == "not_run"
    with pytest.raises(BadInput, match="at least one beat"):
        correct(version, 0, beats=())


KOREAN = "S#1. 부엌 (밤)\n\n민수가 냄비를 닦는다.\n\nS#2. 실외. 마당 (낮)\n\n개가 짖는다.\n"


@pytest.mark.parametrize(("layout", "start", "note"), [("", "INT. ", INFERRED), ("korean", "", "")])
def test_int_or_ext_is_inferred_and_marked_only_where_the_layout_needs_it(
    db, standin, layout, start, note
):
    work = import_script(KOREAN)
    set_brief(work, member(work, "producer"), "en", layout=layout)
    version = standard(work, "en").version
    kitchen, yard = (row for row in version_rows(version) if row.source.kind == "heading")
    assert (kitchen.target.text.startswith("INT. "), kitchen.note) == (bool(start), note)
    assert (yard.target.text[:5], yard.note) == ("EXT. ", "")
    assert gate_report(version).failed == []


def test_a_recorded_addressee_lets_the_gate_judge_a_scene_with_three_speakers(db, standin):
    work = import_script("INT. HALL - DAY\n\nBEN\nWell?\n\nANA\nGo home.\n\nCY\nRight.\n")
    lock(translation_into(work, "ko"), "address", "ANA", "polite", addressee="BEN")
    standin.script("translator", rewording("Go home", "집에 가."))
    findings = gate_report(standard(work).version).findings
    assert [(found.gate, found.key) for found, _ in findings] == [
        ("locks", key_with(work, "Go home"))
    ]


def test_in_thorough_an_invention_is_repaired_once_before_the_next_section(work, standin):
    standin.script("translator", rewording("Gulls", "고양이가 그물 위에서 운다."))
    slip = {"kind": "invention", "block": key_with(work, "Gulls"), "source_quote": "Gulls"}
    slip |= {"translation_quote": "고양이가", "comment": "There is no cat."}
    standin.script("continuity", lambda seen: "Gulls" in seen.prompt and {"findings": [slip]})

    run = standard(work, profile="thorough", off=["pilot"])

    relay = [s for s in standin.seen if s.role in ("translator", "continuity", "reviser")]
    assert [seen.role for seen in relay[:4]] == [
        "translator",
        "continuity",
        "reviser",
        "translator",
    ]
    assert "그물 위에서" in relay[3].prompt and "고양이" not in relay[3].prompt
    assert run.status == "finished" and len(standin.requests("reviser")) == 1


def test_a_repair_that_the_gates_refuse_does_not_hold_the_relay_up(work, standin):
    key = key_with(work, "Oil")
    slip = {"kind": "ledger", "block": key, "source_quote": "Oil", "translation_quote": ""}
    standin.first("continuity", {"findings": [{**slip, "comment": "No."}]})
    wrong = {"blocks": [{"id": key, "text": "기름이 한 통에 77 크라운이야."}]}
    standin.script("reviser", amending(lambda reply, seen: reply.update(wrong)))

    run = standard(work, profile="thorough")

    assert run.status == "finished" and "40" in row_with(run.version, "Oil").target.text


@pytest.mark.parametrize(("role", "name"), [("acting", "Acting supervisor"), ("adviser", "Metre")])
def test_an_advisers_note_is_anchored_and_not_raised_twice(version, work, standin, role, name):
    set_brief(work, member(work, "producer"), adviser="Metre")
    row = row_with(version, "I saw a sail")
    note = {"block": row.key, "quote": row.target.text[:5], "comment": "Hard to say."}
    standin.script(
        role,
        lambda seen: str(row.key) in seen.blocks("script") | seen.blocks() and {"notes": [note]},
    )

    judge(version, role)
    judge(version, role)

    (thread,) = threads_on(version)
    assert (thread.note.author_name, thread.anchor.range) == (name, (row.key, 0, row.key, 5))


def test_the_manual_engine_is_asked_for_the_analysis_side_by_side(work):
    start_translation(work, "ko", Order())
    drain()
    parked = Step.objects.filter(status="parked").values_list("kind", flat=True)
    assert set(parked) == {"extract", "structure", "detail", "address"}
    assert not Note.objects.exists()
