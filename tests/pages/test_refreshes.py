"""What a process keeps between refreshes never shows, and is told only to those it concerns."""

import random
import re

import pytest
from django.db import transaction
from django.urls import reverse

from review.services.notes import Remark, add_note, respond
from review.services.threads import shared_threads, threads_on
from studio.presenters.sheet import Sheet
from tests.drafts.kit import new_draft
from tests.studio_kit import (
    SCRIPT,
    author,
    import_script,
    lock,
    member,
    person_note,
    revise,
    translate,
)
from tests.workbench.kit import Editor
from translation.services import direction, locks, memos
from translation.services.standards import Standards, shared_standards
from translation.services.versions import version_rows


def sheet_of(client, version):
    page = client.get(reverse("current", args=[version.translation_id])).text
    return re.search(r'<div class="sheet reader.*id="nothing"', page, re.DOTALL)[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_drawn_bit_by_bit_equals_one_drawn_afresh(version, work, visit, seed, monkeypatch):
    chance, editor = random.Random(seed), Editor(version)
    clients = [visit(role, work) for role in ("translator", "reviewer")]
    rows = [row for row in version_rows(version) if row.target and row.target.text]
    notes = [person_note(version, "Flour")]

    def note():
        first = chance.randrange(len(rows))
        # Some quotes run on into the next scene.
        quote = " ".join(row.target.text for row in rows[first : first + chance.choice((1, 3))])
        remark = Remark(quote, "Why?", "suspect", rows[first].key)
        notes.append(add_note(version, remark, author(work)))

    def answer():
        action = chance.choice(("reply", "resolve", "reopen"))
        respond(version, chance.choice(notes), action, author(work), "So.")

    def edit():
        editor.write(chance.choice(("Flour", "Gulls")), f"밀가루 {chance.random()}")

    for act in chance.choices((note, answer, edit), (3, 3, 1), k=12):
        act()
        kept = [sheet_of(client, version) for client in clients]
        with monkeypatch.context() as afresh:
            afresh.setattr(memos, "KEPT", 0)
            afresh.setattr(memos, "_memos", type(memos._memos)())
            assert kept == [sheet_of(client, version) for client in clients]


def test_a_note_has_only_its_own_scene_drawn_again(version, work, visit, monkeypatch):
    client, drawn, draw = visit("reviewer", work), [], Sheet._body
    monkeypatch.setattr(Sheet, "_body", lambda *given: drawn.append(given) or draw(*given))
    sheet_of(client, version)
    first_section = [each for each in drawn if each[1].number == 1]
    drawn.clear()

    person_note(version, "Gulls", "Which gulls?")

    assert "Which gulls?" in sheet_of(client, version)
    assert len(drawn) == 1 < len(first_section)


def test_a_refresh_is_the_pages_main_part_and_no_more(version, work, visit):
    client, url = visit("translator", work), reverse("current", args=[version.translation_id])
    person_note(version, "Gulls", "Which gulls?")

    page, refresh = (
        re.sub(r'token" value="\w+"', "", client.get(url, headers=headers).text).strip()
        for headers in ({}, {"X-Stet-Has": ""})
    )

    main = re.search(r"<main.*</main>", page, re.DOTALL)[0]
    assert refresh == main and "Which gulls?" in main


def test_a_reader_hears_of_a_new_draft(version, work, visit):
    client, url = visit("translator", work), reverse("current", args=[version.translation_id])
    assert "follows draft 1" not in client.get(url).text

    new_draft(work, SCRIPT + "\nShe waits.\n")

    assert "follows draft 1" in client.get(url).text


def test_shared_standards_follow_every_change_to_a_lock(version, work):
    translation, producer = version.translation, member(work, "producer")
    pending = translation.locks.filter(kind="name", status="pending").first()
    changes = [
        lambda: direction.rule_on(pending, 1, "바다", "Shorter."),
        lambda: direction.lift(pending, 1, "No one name fits."),
        lambda: direction.reopen(pending, 1, "The joke is lost."),
        lambda: locks.approve(pending, "하늘", producer),
        lambda: locks.approve(pending, "하늘", producer, variants=["하늘이"]),
        lambda: locks.approve(pending, "하늘", producer, exceptions=[1]),
        lambda: locks.reject(pending, producer),
        lambda: lock(translation, "term", "barrel", "통"),
        lambda: locks.delete(translation.locks.get(source="barrel"), producer),
    ]

    def shared():
        return shared_standards(translation, memos.standards_stamp(translation))

    for change in changes:
        before = shared()
        change()
        assert before != shared() == Standards.of(translation)


def test_shared_threads_follow_notes_and_events_on_each_version(version, work):
    def agree(version):
        assert list(shared_threads(version)) == threads_on(version)

    agree(version)
    first = person_note(version, "Flour")
    agree(version)
    person_note(version, "Gulls")
    respond(version, first, "reply", author(work), "Yes.")
    before = shared_threads(version)
    revised = revise(version)
    respond(revised, first, "resolve", author(work))

    for each in (version, revised, version):
        agree(each)
    assert list(shared_threads(version)) == list(before)


def test_shared_threads_forget_what_another_process_restored_away(version, work):
    first = person_note(version, "Flour")
    for lose in (
        lambda: person_note(version, "Gulls"),
        lambda: respond(version, first, "reply", author(work), "Yes."),
    ):
        with transaction.atomic():
            lose()
            shared_threads(version)
            transaction.set_rollback(True)
        assert list(shared_threads(version)) == threads_on(version)


def test_the_home_page_of_a_large_studio_pushes_out_nothing_that_a_reader_needs(
    version, work, visit, monkeypatch
):
    for _ in range(2):
        translate(import_script(SCRIPT))
    client = visit("owner")
    memos.forget()
    sheet_of(client, version)
    needed = set(memos._memos)
    monkeypatch.setattr(memos, "KEPT", len(needed) + 2)

    assert client.get("/").status_code == 200

    assert needed < set(memos._memos) and len(memos._memos) == memos.KEPT


def test_another_language_is_translated_without_a_hint_to_this_ones_readers(
    version, work, announced
):
    with announced() as heard:
        other = translate(work, "vi").translation
        lock(other, "term", "barrel", "thùng")

    hints = [within for _, within in heard]
    # The one hint to everyone is that a run has begun.
    assert hints.count(None) <= 1 < hints.count(other.pk) == len(hints) - hints.count(None)
