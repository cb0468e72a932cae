"""Revise with notes."""

import pytest

from agents.pipeline import control
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_revision, start_translation
from review.services import amendments
from review.services.comparison import compare
from review.services.notes import Remark, add_note, respond
from review.services.threads import threads_on
from tests.standin import Say
from tests.studio_kit import (
    author,
    drain,
    finished,
    first_words,
    member,
    model_note,
    person_note,
    revise,
    row_with,
    thread_of,
    translate,
    work_until,
)
from translation.errors import BadInput, Conflict
from translation.services.versions import version_rows


def answering(note, outcome, blocks=None):
    lines = [{"id": str(key), "text": text} for key, text in (blocks or {}).items()]
    answer = {"note": str(note.pk), "outcome": outcome, "reason": "The source says so."}
    return {"blocks": lines, "answers": [answer]}


def actions(version, note):
    return [event.action for event in thread_of(version, note).events]


def test_a_revision_is_a_new_version_and_the_old_one_stays_as_it_was(version):
    note = model_note(version, "Flour")
    before = version_rows(version)

    revised = revise(version)

    assert (revised.origin, revised.parent, revised.seat) == ("revision", version, version.seat)
    assert revised.translation.current == revised
    assert version_rows(version) == before
    assert (thread_of(version, note).status, actions(version, note)) == ("open", [])
    assert thread_of(revised, note).status == "fixed"
    changed = [a.key for a, b in zip(before, version_rows(revised), strict=True) if a != b]
    assert changed == [row_with(version, "Flour").key]


def test_a_revision_gets_its_own_cold_review_and_can_be_revised_again(version, standin):
    standin.script("cold_reviewer", lambda seen: None)
    model_note(version, "Flour")

    second = revise(version)
    third = revise(second)

    assert second.verdicts.count() == 3
    assert [v.number for v in third.lineage()] == [1, 2, 3]
    assert len(threads_on(version)) == 1


def test_only_sections_with_open_notes_are_sent_with_all_that_the_translator_had(version, standin):
    work = version.translation.work
    respond(version, model_note(version, "Gulls"), "dismiss", author(work))
    respond(version, model_note(version, "dinghy"), "resolve", author(work))
    note = person_note(version, "charity", "Warmer, please.", role="producer")
    respond(version, note, "reply", author(work), "Agreed: he likes her.")
    model_note(version, "Flour")

    revise(version, instruction="Keep it rural.")

    (seen,) = standin.requests("reviser")
    assert "bread is not charity" in seen.part("source")
    assert row_with(version, "bicycle").target.text in seen.part("translation")
    assert "Gulls quarrel" in seen.part("previous_source")
    assert row_with(version, "Gulls").target.text in seen.part("previous_translation")
    assert "BAKER = " in seen.part("locks")
    assert seen.part("instruction") == "Keep it rural."
    for words in ("the producer, a person", "a cold reviewer", "Warmer, please.", "he likes her"):
        assert words in seen.part("notes")
    assert "never saw the source" in seen.system
    assert "dinghy" not in seen.prompt


def test_a_section_is_revised_after_the_one_before_it_and_sees_its_new_text(version, standin):
    model_note(version, "Gulls")
    model_note(version, "Flour")

    revised = revise(version)

    previous = standin.requests("reviser")[1].part("previous_translation")
    assert row_with(revised, "Gulls").target.text in previous


def test_a_kept_note_is_stet_and_is_not_raised_again(version, standin):
    note = model_note(version, "Flour")
    again = {"block": str(row_with(version, "Flour").key), "quote": note.quote, "kind": "suspect"}
    review = {"notes": [{**again, "comment": "Still odd."}], "verdict": "needs_work"}
    standin.first("reviser", answering(note, "kept"))
    standin.script(
        "cold_reviewer", lambda s: review if again["block"] in s.blocks("script") else None
    )

    revised = revise(version)

    (thread,) = threads_on(revised, 2)
    assert (thread.note, thread.status) == (note, "stet")
    assert thread.events[0].text == "The source says so."


@pytest.mark.parametrize(("outcome", "action"), [("fixed", "fixed"), ("kept", "question")])
def test_a_persons_note_stays_open_until_a_person_closes_it(version, standin, outcome, action):
    note = person_note(version, "Flour")
    change = {row_with(version, "Flour").key: "밀가루가 날린다."} if outcome == "fixed" else {}
    standin.first("reviser", answering(note, outcome, change))

    revised = revise(version)

    assert (thread_of(revised, note).status, actions(revised, note)) == ("open", [action])
    respond(revised, note, "resolve", author(version.translation.work))
    assert thread_of(revised, note).status == "resolved"
    assert thread_of(version, note).status == "open"


@pytest.mark.parametrize("change", ["none", "same text", "elsewhere in the block"])
def test_a_note_called_fixed_whose_text_did_not_change_is_flagged(version, standin, change):
    note, row = model_note(version, "Flour"), row_with(version, "Flour")
    text = {"same text": row.target.text, "elsewhere in the block": f"{row.target.text} 덥다."}
    blocks = {row.key: text[change]} if change in text else {}
    standin.first("reviser", answering(note, "fixed", blocks))

    revised = revise(version)

    assert (thread_of(revised, note).status, actions(revised, note)) == ("open", ["unchanged"])


def test_a_note_on_the_source_is_sent_and_checked_against_the_translation(version, standin):
    row = row_with(version, "warm air")
    remark = Remark("warm", "This word is missing.", "suspect", row.key)
    note = add_note(version, remark, author(version.translation.work), side="source")

    revised = revise(version)

    assert f"on the source of block {row.key}" in standin.requests("reviser")[0].prompt
    assert actions(revised, note) == ["fixed"]
    assert thread_of(revised, note).anchor.range == thread_of(version, note).anchor.range


def test_a_note_that_was_not_found_is_still_sent_and_answered(version):
    note = model_note(version, "Flour", quote="어디에도 없는 말")

    revised = revise(version)

    assert thread_of(revised, note).status == "stet"
    assert [event.note for event in compare(version, revised).unplaced] == [note]


@pytest.mark.parametrize("fault", ["Missing answers to notes", "Extra ids"])
def test_the_reviser_must_answer_every_note_and_cannot_touch_a_cue(version, standin, fault):
    note = model_note(version, "Flour")
    cue = row_with(version, "BAKER").key + 2
    replies = {"Extra ids": answering(note, "fixed", {cue: "다른 사람"})}
    standin.first("reviser", replies.get(fault, {"blocks": [], "answers": []}))

    revised = revise(version)

    assert fault in standin.requests("reviser")[1].part("returned")
    assert actions(revised, note) == ["fixed"]


def test_a_refused_note_stays_open_and_the_others_are_answered(version, standin):
    refused, other = model_note(version, "charity"), model_note(version, "bicycle")
    standin.script("reviser", lambda s: "charity" in s.part("source") and Say(stop="refusal"))

    revised = revise(version)

    assert (thread_of(revised, refused).status, revised.gaps) == ("open", 0)
    assert (actions(revised, refused), actions(revised, other)) == (["unanswered"], ["fixed"])


def test_a_note_added_during_the_revision_follows_into_it(version):
    model_note(version, "Flour")
    run = start_revision(version)
    late = person_note(version, "dinghy")

    thread = thread_of(finished(run).version, late)

    assert (thread.status, thread.anchor.state, thread.events) == ("open", "found", [])


def test_a_revision_asks_for_what_was_requested_not_for_what_answered(
    version, standin, monkeypatch
):
    assert (version.seat.model, version.answered_model) == ("", "claude-opus-5-6")
    assert (version.seat.effort, version.answered_effort) == ("", "high")
    monkeypatch.setenv("STET_ANTHROPIC_MODEL_STRONG", "claude-next")
    model_note(version, "Flour")
    assert revise(version).answered_model == "claude-next"

    chosen = translate(version.translation.work, "vi", model="claude-pick", effort="low").version
    model_note(chosen, "Flour")
    revise(chosen)

    body = standin.requests("reviser")[-1].body
    assert (body["model"], body["output_config"]["effort"]) == ("claude-pick", "low")


def test_a_version_cannot_be_revised_while_written_reviewed_or_revised(work, standin):
    run = start_translation(work, "ko", Order(profile="quick"))
    with pytest.raises(Conflict, match="still being written"):
        start_revision(run.version)
    work_until("review")
    with pytest.raises(Conflict, match="still being reviewed"):
        start_revision(run.version)

    version = finished(run).version
    start_revision(version, children_seen=0)
    with pytest.raises(Conflict, match="being revised into v2"):
        start_revision(version, children_seen=0)
    drain()
    with pytest.raises(Conflict, match="just made"):
        start_revision(version, children_seen=0)
    assert version.children.count() == 1


def test_a_version_with_no_open_note_or_no_text_cannot_be_revised(version):
    with pytest.raises(Conflict, match="No note is open"):
        start_revision(version)
    run = start_translation(version.translation.work, "vi", Order(profile="quick"))
    control.cancel(run)
    with pytest.raises(Conflict, match="cancelled before it was written"):
        start_revision(run.version)


def test_revising_an_older_version_does_not_displace_the_current_one(version):
    model_note(version, "Flour")
    second = revise(version)

    branch = revise(version)

    assert (branch.parent, branch.translation.current) == (version, second)


def test_the_comparison_puts_each_change_beside_its_note(version):
    note, row = model_note(version, "Flour"), row_with(version, "Flour")
    second = revise(version)
    later = model_note(second, "dinghy")
    third = revise(second)

    changed = [pair for pair in compare(version, third).pairs if pair.changed]

    assert [[event.note for event in pair.answers] for pair in changed] == [[note], [later]]
    (removed,) = changed[0].removed
    assert row.target.text[removed.start : removed.end] == first_words(row)
    assert [pair.answers for pair in compare(second, third).pairs].count([]) == len(
        version_rows(third)
    ) - 1


def test_a_person_fills_a_gap_in_a_new_version_and_the_notes_follow(work, standin):
    standin.script("translator", lambda seen: "hoarse" in seen.prompt and Say(stop="refusal"))
    version = translate(work).version
    gap, person = row_with(version, "hoarse"), member(work, "translator")
    with pytest.raises(BadInput):
        amendments.fill_gaps(version, {gap.key: "  "}, person)

    filled = amendments.fill_gaps(version, {gap.key: "쉰 목소리로"}, person)

    assert (version.gaps, filled.gaps, filled.origin) == (1, 0, "edit")
    assert row_with(filled, "hoarse").target.text == "(쉰 목소리로)"
    assert [t.note for t in threads_on(filled)] == [t.note for t in threads_on(version)] != []
