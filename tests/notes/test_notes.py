import pytest

from review.models import Note
from review.services.notes import Remark, add_note, respond
from review.services.threads import open_threads, threads_on
from tests.studio_kit import author, model_note, revise, row_with, thread_of, translate
from translation.errors import BadInput


@pytest.mark.parametrize(("quote", "comment"), [("  ", "Odd."), ("Flour", " \n")])
def test_a_note_needs_a_quote_and_a_comment(version, work, quote, comment):
    remark = Remark(quote, comment, "suspect", row_with(version, "Flour").key)
    with pytest.raises(BadInput, match="a quote and a comment"):
        add_note(version, remark, author(work), side="source")
    assert not Note.objects.exists()


def test_a_quote_from_another_section_is_kept_as_not_found(version):
    elsewhere = row_with(version, "dinghy").target.text

    thread = thread_of(version, model_note(version, "Flour", quote=elsewhere))

    assert (thread.anchor.state, thread.anchor.section, thread.status) == ("not_found", 2, "open")


def test_a_person_can_note_the_second_of_two_equal_quotes(version, work):
    row = row_with(version, "I saw a sail")
    remark = Remark(" a sail", "Which sail?", "suspect", row.key)

    note = add_note(version, remark, author(work), side="source", offset=25)

    assert note.quote == "a sail"
    assert thread_of(version, note).anchor.range == (row.key, 26, row.key, 32)


def test_a_note_is_resolved_dismissed_and_reopened_by_events(version, work):
    note, translator = model_note(version, "Flour"), author(work)
    statuses = []
    for action in ("reply", "resolve", "reopen", "dismiss"):
        respond(version, note, action, translator, "Why?")
        statuses.append(thread_of(version, note).status)

    assert statuses == ["open", "resolved", "open", "dismissed"]
    assert open_threads(version) == []


@pytest.mark.parametrize(("action", "text"), [("reply", " "), ("fixed", "Trust me.")])
def test_an_empty_reply_or_a_revisers_answer_is_refused_from_a_person(version, work, action, text):
    with pytest.raises(BadInput):
        respond(version, model_note(version, "Flour"), action, author(work), text)


def test_a_dismissal_follows_unchanged_text(version, work):
    dismissed = model_note(version, "Gulls")
    respond(version, dismissed, "dismiss", author(work))
    model_note(version, "Flour")
    revised = revise(version)

    model_note(revised, "Gulls")

    assert [(t.note, t.status) for t in threads_on(revised, 1)] == [(dismissed, "dismissed")]


def test_a_reviewers_note_without_a_comment_is_sent_back_and_never_stored(work, standin):
    bare = {"block": "2", "quote": "가", "comment": " ", "kind": "suspect"}
    standin.script("cold_reviewer", lambda seen: {"notes": [bare], "verdict": "needs_work"})

    run = translate(work)

    assert "a quote and a comment" in standin.requests("cold_reviewer")[1].part("returned")
    assert (run.status, threads_on(run.version)) == ("finished", [])
