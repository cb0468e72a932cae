"""Changing a lock after translation."""

import pytest

from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from review.services.amendments import apply_locks, pending_lock_change
from review.services.comparison import compare
from review.services.threads import open_threads
from tests.studio_kit import (
    CLEAN_REVIEW,
    finished,
    lock,
    member,
    model_note,
    revise,
    rewording,
    row_with,
    thread_of,
    translate,
    work_until,
)
from translation.errors import Conflict
from translation.services import locks
from translation.services.gating import gate_report
from translation.services.versions import version_rows
from translation.services.works import translation_into


@pytest.fixture
def producer(work):
    return member(work, "producer")


@pytest.fixture
def mara(work, standin):
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)
    standin.script("translator", rewording("charity", "빵은 공짜가 아니라고 민수가 알았으면 해."))
    return lock(translation_into(work, "ko"), "name", "MARA", "민수")


def test_a_changed_name_is_previewed_then_carried_through_with_its_particles(
    work, mara, producer, standin
):
    version = translate(work).version
    note, before, calls = model_note(version, "Gulls"), version_rows(version), len(standin.seen)
    locks.approve(mara, "민준", producer)

    change = pending_lock_change(version)
    assert (change.affected, version.children.count()) == (5, 0)
    child = apply_locks(version, producer, revision_seen=change.standards.lock_revision)

    assert (child.origin, child.translation.current, len(standin.seen)) == (
        "lock_change",
        child,
        calls,
    )
    assert row_with(child, "charity").target.text == "빵은 공짜가 아니라고 민준이 알았으면 해."
    assert row_with(child, "MARA").target.text == "민준"
    assert version_rows(version) == before
    assert thread_of(child, note).status == "open"
    assert (pending_lock_change(child).affected, gate_report(child).failed) == (0, [])
    assert all(pair.by_locks for pair in compare(version, child).pairs if pair.changed)


def test_a_stale_preview_or_a_second_click_makes_no_version(work, mara, producer):
    version = translate(work).version
    with pytest.raises(Conflict, match="already follows"):
        apply_locks(version, producer)
    locks.approve(mara, "민준", producer)
    seen = pending_lock_change(version).standards.lock_revision
    locks.approve(mara, "민철", producer)

    with pytest.raises(Conflict, match="changed since this preview"):
        apply_locks(version, producer, revision_seen=seen)
    apply_locks(version, producer)
    with pytest.raises(Conflict, match="already been carried"):
        apply_locks(version, producer)


def test_what_replacement_cannot_fix_becomes_a_note_for_the_reviser(work, mara, producer, standin):
    version = translate(work).version
    lock(version.translation, "forbidden", target="공짜")

    child = apply_locks(version, producer)

    (thread,) = open_threads(child)
    assert (thread.note.author_role, thread.anchor.start_key) == (
        "studio",
        row_with(child, "charity").key,
    )
    assert "공짜" in thread.note.quote
    assert gate_report(child).failed == ["locks"]
    revised = revise(child)
    assert (open_threads(revised), gate_report(revised).failed) == ([], [])


def test_a_revision_also_carries_changed_locks_through(work, mara, producer):
    version = translate(work).version
    model_note(version, "dinghy")
    locks.approve(mara, "민준", producer)

    revised = revise(version)

    assert "민준이" in row_with(revised, "charity").target.text
    assert pending_lock_change(revised).affected == 0


def test_a_lock_changed_during_the_relay_holds_in_the_sections_already_written(
    work, mara, producer
):
    run = start_translation(work, "ko", Order(profile="quick"))
    work_until("assemble")
    locks.approve(mara, "민준", producer)

    version = finished(run).version

    assert not any("민수" in row.target.text for row in version_rows(version))


def test_an_excepted_line_is_left_alone(work, mara, producer):
    version = translate(work).version
    locks.approve(mara, "민준", producer, exceptions=[row_with(version, "charity").key])

    child = apply_locks(version, producer)

    assert "민수가" in row_with(child, "charity").target.text
    assert gate_report(child).failed == []


def test_a_name_that_is_now_someone_elses_is_left_to_them(work, mara, producer):
    version = translate(work).version
    locks.approve(mara, "민준", producer)
    child = apply_locks(version, producer)
    locks.approve(child.translation.locks.get(source="BAKER"), "민수", producer)
    child = apply_locks(child, producer)

    locks.approve(mara, "민호", producer)

    change = pending_lock_change(child)
    assert "민수" in [row.target.text for row in change.after] and change.unfixed == {}


def test_a_time_of_day_that_is_locked_as_a_term_reaches_the_heading(version, producer):
    lock(version.translation, "term", "dusk", "어스름")
    child = apply_locks(version, producer)
    assert row_with(child, "CLIFF").target.text.endswith("- 어스름")
    assert gate_report(child).failed == []
