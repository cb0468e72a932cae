"""Which backtest speaks for an auditor, and what its findings may then start."""

import pytest

from agents.evaluation.identity import AUDITING, Identity, prompts_of
from agents.evaluation.standing import auditor_of, to_confirm
from review.models import Ruling
from review.services.corrections import confirm
from review.services.notes import respond
from review.services.threads import open_threads
from tests.evaluation.standing_kit import MODEL, backtested, corrected, faulted
from tests.judging_kit import audited, finds, judge, key_with
from tests.studio_kit import (
    SCRIPT,
    author,
    first_words,
    import_script,
    person_note,
    revise,
    row_with,
)
from translation.errors import BadInput, Conflict
from translation.services.works import translation_into


def standing(work, model=MODEL, prompts=None):
    identity = Identity(model, prompts_of(AUDITING) if prompts is None else prompts)
    return auditor_of(translation_into(work, "ko"), identity).standing


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([], "never_tested"),
        ([("not_run", "ko")], "never_tested"),
        ([("inconclusive", "ko")], "inconclusive"),
        ([("failed", "ko"), ("passed", "ko")], "passed"),
        ([("passed", "ko"), ("failed", "ko")], "failed"),
        ([("failed", "ko"), ("inconclusive", "ko"), ("not_run", "ko")], "failed"),
        ([("failed", "ko"), ("passed", "vi")], "failed"),
        ([("passed", "vi"), ("inconclusive", "ko")], "passed"),
    ],
)
def test_the_latest_conclusive_backtest_holds_across_the_studio(work, standin, results, expected):
    other = import_script(SCRIPT)
    for verdict, language in results:
        backtested(other, verdict, language=language)
    assert standing(work) == expected


@pytest.mark.parametrize("other", [{"model": "another"}, {"prompts": "0" * 16}, {"kind": "leak"}])
def test_only_a_backtest_of_that_model_and_prompt_counts(work, standin, other):
    backtested(work, "passed", **other)
    assert standing(work) == "never_tested"


def test_an_unnamed_model_can_fail_in_its_own_work_but_never_pass(work, standin):
    backtested(work, "failed", model="")
    assert (standing(work, ""), standing(import_script(SCRIPT), "")) == ("failed", "never_tested")
    backtested(work, "passed", model="")
    assert standing(work, "") == "never_tested"


def test_a_verdict_reaches_the_open_pages_of_every_translation_that_its_auditor_judged(
    work, standin, announced
):
    judged, other = faulted(work, standin).translation, import_script(SCRIPT)

    for model, expected in (("another", []), (MODEL, [(work.pk, judged.pk)])):
        with announced() as hints:
            backtested(other, "failed", language="vi", model=model)
        assert [hint for hint in hints if hint[0] == work.pk] == expected


def test_every_audit_names_its_auditor_even_the_trials(work, standin):
    audits = corrected(work, standin).translation.audits
    assert audits.count() == 6 + 2
    assert set(audits.values_list("model", "prompts")) == {(MODEL, prompts_of(AUDITING))}


def test_a_failed_auditors_findings_are_shown_but_start_nothing(work, standin):
    backtested(work, "failed")

    run = faulted(work, standin)

    assert run.status == "finished" and run.translation.versions.count() == 1
    assert standin.requests("arbiter") == standin.requests("reviser") == []
    assert len(open_threads(run.version)) == len(audited(run.version).failures) == 2
    assert "failed its backtest" in run.steps.get(kind="trial").result["remark"]


def test_findings_that_were_upheld_before_the_auditor_failed_start_nothing(version, work, standin):
    standin.script("auditor", finds("Flour", once=True))
    judge(version, "audit", "arbitration")
    assert Ruling.objects.get().route == "translator"
    backtested(work, "failed")

    judge(version, "correction")

    assert standin.requests("reviser") == [] and not version.children.exists()


def test_another_judges_finding_is_corrected_without_a_failed_auditors(version, work, standin):
    backtested(work, "failed")
    row = row_with(version, "charity")
    note = {"block": row.key, "quote": first_words(row), "comment": "Hard to say."}
    standin.script("acting", lambda seen: {"notes": [note] * (row.target.text in seen.prompt)})
    standin.script("auditor", finds("Flour", "charity"))

    child = judge(version, "acting", "correction").sequels.get().version

    (sent,) = standin.requests("reviser")
    assert "Hard to say." in sent.part("notes") and "Wrong at" not in sent.prompt
    assert row_with(child, "charity").target != row.target and to_confirm(child) == []


def test_a_passed_auditors_corrections_need_no_confirming(work, standin):
    backtested(work, "passed")
    assert to_confirm(corrected(work, standin)) == []


@pytest.mark.parametrize("verdict", ["not_run", "inconclusive"])
def test_an_untested_auditors_corrections_wait_for_a_person(work, standin, verdict):
    backtested(work, verdict)
    version = corrected(work, standin)

    marked = sorted(each.keys for each in to_confirm(version))

    assert marked == [[key_with(work, "Gulls")], [key_with(work, "Flour")]]
    assert to_confirm(version.parent) == []


def test_the_marks_follow_the_auditors_standing_as_it_is_now(work, standin):
    version = corrected(work, standin)
    backtested(work, "passed")
    assert to_confirm(version) == []
    backtested(work, "failed")
    assert len(to_confirm(version)) == 2


def test_a_mark_follows_its_line_into_later_versions_until_it_is_confirmed(work, standin):
    version = corrected(work, standin)
    person_note(version, "bicycle")
    later = revise(version)
    first, second = to_confirm(later)

    confirm(later, [first.answer.pk], author(work))

    assert to_confirm(later) == [second]
    assert first.answer.note.events.last().person.name == "The translator"
    with pytest.raises(Conflict):
        confirm(later, [first.answer.pk], author(work))
    with pytest.raises(BadInput):
        confirm(later, [], author(work))


@pytest.mark.parametrize(("action", "left"), [("reply", 2), ("reopen", 1)])
def test_reopening_the_note_decides_a_correction_and_a_reply_does_not(work, standin, action, left):
    version = corrected(work, standin)
    respond(version, to_confirm(version)[0].answer.note, action, author(work), "Hm.")
    assert len(to_confirm(version)) == left


def test_what_a_person_has_revised_on_a_failed_auditors_word_is_marked_too(work, standin):
    backtested(work, "failed")
    assert len(to_confirm(revise(faulted(work, standin).version))) == 2
