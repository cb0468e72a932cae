"""The gates in the relay, and on every version."""

from dataclasses import replace

import pytest

from agents.pipeline import control, stuck
from agents.pipeline.errands import start_compiling
from agents.pipeline.progress import progress_of
from review.services.amendments import fill_gaps
from review.services.notes import note_finding
from tests.standin import Say
from tests.studio_kit import (
    finished,
    lock,
    member,
    model_note,
    revise,
    rewording,
    row_with,
    thread_of,
    translate,
)
from translation.errors import BadInput, Conflict
from translation.gates import runner
from translation.gates.base import Outcome
from translation.services import locks, rules
from translation.services.briefs import confirm_answers
from translation.services.gating import examine, gate_report, record_examination, waive
from translation.services.standards import Standards
from translation.services.versions import version_rows
from translation.services.works import translation_into

WRONG, RIGHT = "기름이 한 통에 90크라운이야.", "기름이 한 통에 40크라운이야."


@pytest.fixture
def translator(work):
    return member(work, "translator")


@pytest.fixture
def held_up(work, standin):
    """A run whose first section gets a number wrong every time."""
    standin.script("translator", rewording("40 crowns", WRONG))
    return translate(work).steps.get(status="stuck")


def statuses(version):
    return {gate["name"]: gate["status"] for gate in gate_report(version).gates}


def test_every_gate_reports_on_a_version_and_only_those_that_ran_are_trusted(version):
    report = gate_report(version)

    gates = {gate["name"]: gate for gate in report.gates}
    assert set(gates) == {"structure", "language", "names", "locks", "numbers", "rules"}
    unrun = gates.pop("rules")
    assert (unrun["status"], unrun["trusted"], bool(unrun["reason"])) == ("not_run", None, True)
    assert all(g["status"] == "passed" and g["examined"] and g["trusted"] for g in gates.values())
    assert (report.all_passed, report.summary) == (False, "5 passed, 1 not run")


def test_a_blocking_finding_sends_the_section_back_before_the_next_starts(work, standin):
    standin.first("translator", rewording("40 crowns", WRONG))

    version = translate(work).version

    first, again, second, _ = standin.requests("translator")
    assert again.part("source") == first.part("source")
    assert "numbers check" in again.part("returned") and "90" in again.part("returned")
    assert "90" not in second.part("previous_translation")
    assert statuses(version)["numbers"] == "passed"


def test_a_pending_lock_only_warns_and_an_approved_one_blocks(work, standin):
    korean = translation_into(work, "ko")
    term = locks.Term(locks.TermKind.FORBIDDEN, "", "밀가루")
    banned = locks.add(korean, term, member(work, "translator"), decides=False)
    standin.script("translator", rewording("Flour", "밀가루가 날린다."))
    version = translate(work).version
    assert [f.severity for f, _ in gate_report(version).findings if f.quote == "밀가루"] == ["warn"]

    locks.approve(banned, "", member(work, "producer"))
    assert gate_report(version).examination.standards != Standards.of(korean).digest
    record_examination(version, examine(version_rows(version), Standards.of(korean)))

    assert gate_report(version).failed == ["locks"]
    assert version.examinations.count() == 2


def test_after_three_returns_the_run_waits_and_shows_what_blocks(held_up, standin):
    (trouble,) = stuck.Draft(held_up).troubles()

    assert len(standin.requests("translator")) == 4
    assert (trouble.text, [finding.gate for finding in trouble.findings]) == (WRONG, ["numbers"])
    assert not progress_of(held_up.run_id).working


def test_a_person_edits_the_line_and_the_run_goes_on_without_another_call(
    held_up, translator, standin
):
    key = stuck.Draft(held_up).troubles()[0].row.key

    assert not stuck.settle(held_up, {key: "기름이 한 통에 70크라운이야."}, translator)
    held_up.refresh_from_db()
    assert "70" in stuck.Draft(held_up).troubles()[0].text
    assert stuck.settle(held_up, {key: RIGHT}, translator)

    version = finished(held_up.run).version
    assert row_with(version, "40 crowns").target.text == RIGHT
    assert len(standin.requests("translator")) == 4 + 2
    assert version.translation.decisions.filter(person=translator).count() == 2
    with pytest.raises(Conflict):
        stuck.settle(held_up, {}, translator)


def test_a_waiver_needs_a_reason_and_follows_the_text_until_it_changes(
    held_up, translator, standin
):
    with pytest.raises(BadInput, match="reason"):
        stuck.settle(held_up, {}, translator, waiver=" ")
    assert stuck.settle(held_up, {}, translator, waiver="The price was changed for this market.")

    version = finished(held_up.run).version
    assert (statuses(version)["numbers"], gate_report(version).all_passed) == ("waived", False)
    assert "changed for this market" in version.translation.decisions.get().text
    revised = revise(version)
    assert row_with(revised, "40 crowns").target.text == WRONG
    assert statuses(revised)["numbers"] == "waived"

    model_note(revised, "40 crowns")
    assert not revise(revised).frozen_at


def test_a_retry_asks_the_model_again_under_todays_locks(work, standin):
    banned = lock(translation_into(work, "ko"), "forbidden", target="밀가루")
    standin.script("translator", rewording("Flour", "밀가루가 날린다."))
    run = translate(work)
    assert progress_of(run.pk).stuck

    locks.delete(banned, member(work, "producer"))
    control.resume(run)

    assert finished(run).status == "finished"
    assert "never write" not in standin.requests("translator")[-2].prompt


def test_going_on_regardless_keeps_nothing_that_blocks(held_up):
    control.go_on_with_gaps(held_up.run)

    version = finished(held_up.run).version

    assert [row.source.text for row in version_rows(version) if not row.target] == [
        "Oil costs 40 crowns a barrel now."
    ]
    assert statuses(version)["structure"] == "failed"


def test_a_reviser_is_sent_back_for_what_it_broke(version, standin):
    note, key = model_note(version, "40 crowns"), row_with(version, "40 crowns").key
    answers = [{"note": str(note.pk), "outcome": "fixed", "reason": "Done."}]
    standin.first(
        "reviser",
        *({"blocks": [{"id": str(key), "text": t}], "answers": answers} for t in (WRONG, RIGHT)),
    )

    revised = revise(version)

    assert "numbers check" in standin.requests("reviser")[1].part("returned")
    assert row_with(revised, "40 crowns").target.text == RIGHT


def test_a_persons_edit_is_gated_too_and_its_finding_can_become_a_note(work, standin, translator):
    standin.script("translator", lambda seen: "40 crowns" in seen.prompt and Say(stop="refusal"))
    version = translate(work).version

    edited = fill_gaps(version, {row_with(version, "40 crowns").key: WRONG}, translator)

    assert gate_report(edited).failed == ["numbers"]
    (finding,) = [f for f, _ in gate_report(edited).findings if f.severity == "block"]
    assert thread_of(edited, note_finding(edited, finding)).anchor.state == "found"
    with pytest.raises(Conflict):
        note_finding(edited, finding)


def test_a_gate_that_misses_its_planted_defect_keeps_the_version_from_passing(
    work, standin, monkeypatch, translator
):
    blind = [
        replace(g, check=lambda _: Outcome(5)) if g.name == "numbers" else g for g in runner.GATES
    ]
    monkeypatch.setattr(runner, "GATES", blind)

    version = translate(work).version
    waive(
        version.translation, [f for f, _ in gate_report(version).findings], "All of it.", translator
    )

    assert gate_report(version).failed == ["numbers"]


def test_the_brief_reaches_the_translator_and_allows_conversions(work, standin):
    korean = translation_into(work, "ko")
    answers = {"dialect": "Busan speech", "units": "convert", "layout": "hollywood"}
    confirm_answers(korean, answers, member(work, "producer"))

    translate(work)

    system = standin.requests("translator")[0].system
    assert "- Dialect: Busan speech\n- Units: Convert" in system and "Layout" not in system
    assert Standards.of(korean).subject([]).converts == {"units"}


def test_a_sentence_becomes_rules_that_apply_only_once_confirmed(version, work, standin):
    korean, producer = version.translation, member(work, "producer")
    standin.first("rule_compiler", {"rules": ['{"type": "rhymes"}']})

    finished(start_compiling(korean, 'Nobody says "오빠".', producer))

    assert "rhymes" in standin.requests("rule_compiler")[1].part("returned")
    rule = korean.rules.get()
    assert (rule.status, rule.data["text"], Standards.of(korean).rules) == ("pending", "오빠", ())
    rules.decide_rule(rule, confirm=True, person=producer)
    again = translate(work).version
    assert "오빠" in standin.requests("translator")[0].part("rules")
    assert statuses(again)["rules"] == "passed"


def test_a_sentence_that_no_rule_can_express_is_answered_with_why(version, work):
    run = finished(
        start_compiling(version.translation, "Make it moving.", member(work, "producer"))
    )

    assert "only reads quoted text" in run.steps.get().result["remark"]
    assert not version.translation.rules.exists()
