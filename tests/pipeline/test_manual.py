"""The manual engine, and the sample, which uses it when there is no key."""

import json

import pytest

from agents.pipeline import control
from agents.pipeline.manual import answer, prompt_of, waiting_requests
from agents.pipeline.plans import start_revision
from agents.pipeline.progress import progress_of
from review.services.amendments import pending_lock_change
from review.services.threads import threads_on
from studio.sample import create_sample
from tests.standin.replies import REPLIES
from tests.studio_kit import drain, finished, translate
from translation.errors import BadInput, Conflict
from translation.models import Glossary
from translation.screenplay.model import Kind
from translation.services.gating import gate_report
from translation.services.versions import version_rows


@pytest.fixture
def naming(work):
    """A manual run that needs no glossary, so that its one request is the lexicon's."""
    Glossary.objects.create(draft=work.drafts.get(), entries=[])
    return translate(work)


def usual(call):
    return json.dumps(REPLIES[call.role](call.system, call.prompt), ensure_ascii=False)


def test_a_run_waits_for_each_reply_and_records_who_answered(work):
    run = translate(work)
    roles = []
    while call := waiting_requests().first():
        assert not progress_of(run.pk).working
        roles.append(call.role)
        answer(call, usual(call), model="My assistant")
        drain()

    version = finished(run).version
    assert roles == [
        *["extractor"] * 2,
        "glossary_editor",
        "lexicon",
        *["translator"] * 3,
        *["cold_reviewer"] * 3,
    ]
    assert (version.answered_engine, version.answered_model) == ("manual", "My assistant")


def test_the_whole_request_asks_for_a_fresh_chat_and_gives_the_schema(naming):
    call = waiting_requests().get()

    prompt = prompt_of(call)

    assert "fresh chat" in prompt
    assert call.system in prompt and call.prompt in prompt
    assert json.loads(prompt.splitlines()[-1]) == call.schema


def test_a_bad_paste_is_refused_and_a_fenced_one_is_taken_once(naming):
    call = waiting_requests().get()
    with pytest.raises(BadInput, match=r"not valid JSON.*still waiting"):
        answer(call, "Sure! Here you go.")

    answer(call, f"Here you go:\n```json\n{usual(call)}\n```\nAnything else?")

    with pytest.raises(Conflict):
        answer(call, usual(call))
    drain()
    assert waiting_requests().get().role == "translator"


def test_a_pasted_reply_with_missing_ids_is_sent_back_like_any_other(naming):

    answer(waiting_requests().get(), '{"items": []}')
    drain()

    again = waiting_requests().get()
    assert (again.role, again.attempt) == ("lexicon", 1)
    assert "Missing ids: 1, 2" in again.prompt


def test_a_cancelled_runs_requests_are_withdrawn_until_it_resumes(naming):
    run = naming
    call = waiting_requests().get()

    control.cancel(run)
    assert not waiting_requests()
    control.resume(run)

    assert waiting_requests().get() == call


def test_the_sample_is_whole_and_agrees_with_its_locks(db):
    version = create_sample()

    rows = version_rows(version)
    assert sum(row.source.kind is Kind.HEADING for row in rows) == 12
    assert [row.target.kind for row in rows] == [row.source.kind for row in rows]
    assert pending_lock_change(version).affected == 0
    assert gate_report(version).failed == []
    assert [thread.anchor.state for thread in threads_on(version)] == ["found"] * 6
    assert {lock.status for lock in version.translation.locks.all()} == {"pending"}
    assert sum(bool(row.note) for row in rows) == 1
    assert (version.answered_model, version.runs.count(), version.verdicts.count()) == ("", 0, 0)
    assert create_sample() == version


def test_with_no_key_revising_the_sample_waits_for_a_real_reply(db):
    run = finished(start_revision(create_sample()))

    assert (run.engine, run.version.frozen_at) == ("manual", None)
    assert waiting_requests().get().role == "reviser"
