"""The reader with a working copy, live refreshes, links and news."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from review.services.notes import respond
from tests.studio_kit import (
    SCRIPT,
    author,
    drain,
    import_script,
    lock,
    person_note,
    revise,
    row_with,
    thread_of,
    translate,
)
from tests.workbench.kit import Editor, text_of
from translation.services import recall
from translation.services.versions import version_rows

JSON = {"Accept": "application/json"}
HOSTILE = '<img src=x onerror="alert(1)">'


def write(client, version, words, text, **more):
    url = reverse("write_line", args=[version.translation_id, row_with(version, words).key])
    fields = {"text": text, "seen_text": text_of(version, words), "sitting": "a", **more}
    return client.post(url, fields, headers=JSON)


def test_a_save_answers_with_its_scene_and_its_locks_and_findings_follow(version, work, visit):
    lock(version.translation, "term", "barrel", "통")

    client, key = visit("translator", work), row_with(version, "Oil costs").key

    saved = write(client, version, "Oil costs", "기름은 50크라운이야.").json()

    assert saved["line"] == {"text": "기름은 50크라운이야.", "note": ""}
    assert saved["regions"].count('class="scene"') == 1
    assert "1 line in your working copy" in saved["regions"]
    details = client.get(reverse("line", args=[version.translation_id, key])).text
    assert "numbers gate" in details and "barrel" in details
    assert "gate-block" in client.get(reverse("version", args=[version.pk])).text


def test_a_name_that_an_earlier_section_introduced_is_no_finding_in_an_edit(version, work, visit):
    name = version.translation.locks.get(source="BAKER").target
    editor, client = Editor(version), visit("translator", work)

    def flagged(words):
        editor.write(words, f"{name} 집에서 본다.")
        url = reverse("line", args=[version.translation_id, editor.key(words)])
        return "not introduced" in client.get(url).text

    assert [flagged("polishes"), flagged("dinghy")] == [True, False]


def test_a_stale_save_is_refused_with_the_other_text(version, work, visit):
    Editor(version).write("Flour", "다른 탭의 말")

    refused = write(visit("translator", work), version, "Flour", "이 탭의 말")

    assert (refused.status_code, refused.json()["theirs"]["text"]) == (409, "다른 탭의 말")


def test_typed_words_stay_text_on_every_page(version, work, visit):
    translator, key = visit("translator", work), row_with(version, "Flour").key
    pages = [write(translator, version, "Flour", f"{HOSTILE} *x*", note=HOSTILE).json()["regions"]]
    current = reverse("current", args=[version.translation_id])
    pages += [translator.get(current).text, visit("reviewer", work).get(current).text]
    Editor(version).save()
    for name, query in (
        ("compare", {}),
        ("search", {"q": "<img", "replacing": 1, "words": "<img"}),
    ):
        pages.append(translator.get(reverse(name, args=[version.translation_id]), query).text)
    pages.append(translator.get(reverse("line_history", args=[version.translation_id, key])).text)

    assert all("&lt;img" in page and "<img" not in page for page in pages)


@pytest.mark.parametrize("way", ["revise", "run_stages", "export", "note"])
def test_a_working_copy_becomes_one_version_before_anything_is_done_with_it(
    version, work, visit, way
):
    translator, editor = visit("translator", work), Editor(version)
    person_note(version, "charity")
    editor.write("Flour", "밀가루")
    editor.write("Gulls", "갈매기")
    note = {"side": "translation", "block": editor.key("Flour"), "kind": "suspect"}
    name, pk, fields = {
        "revise": ("revise", version.pk, {"children_seen": 0}),
        "run_stages": ("run_stages", version.pk, {"stage": "cold_review"}),
        "export": ("copy", version.translation_id, {"action": "save", "then": "export"}),
        "note": ("add_note", version.pk, {**note, "quote": "밀가루", "comment": "Right?"}),
    }[way]

    response = translator.post(reverse(name, args=[pk]), fields)
    drain()

    (saved,) = version.children.all()
    assert response.status_code == 302 and saved.origin == "edit"
    assert (text_of(saved, "Flour"), text_of(saved, "Gulls")) == ("밀가루", "갈매기")
    assert saved.children.count() == (way == "revise")
    assert saved.anchors.filter(note__quote="밀가루", state="found").count() == (way == "note")


def test_people_share_a_drawing_but_not_a_working_copy(version, work, visit):
    url = reverse("current", args=[version.translation_id])
    translator, producer = visit("translator", work), visit("producer", work)

    def stamps(client):
        return re.findall(r'data-part="\d" data-stamp="(\w+)"', client.get(url).text)

    assert stamps(translator) == stamps(producer) != []
    write(translator, version, "Flour", "내가 고친 말")
    edited = re.compile(r'class="row [^"]*unsaved')
    assert edited.search(translator.get(url).text)
    assert not edited.search(producer.get(url).text)
    assert 'form="mark-scene"' in producer.get(url).text
    assert 'form="mark-scene"' not in visit("reviewer", work).get(url).text


def test_a_refresh_draws_only_the_sections_that_changed(version, work, visit):
    client, url = visit("translator", work), reverse("current", args=[version.translation_id])
    stamps = ""

    def redrawn():
        nonlocal stamps
        page = client.get(url, headers={"X-Stet-Has": stamps}).text
        parts = re.findall(r'data-part="(\d)" data-stamp="(\w+)"( data-same)?', page)
        stamps = " ".join(stamp for _, stamp, _ in parts)
        return [int(number) for number, _, same in parts if not same]

    section = [row_with(version, "Flour").section]
    assert [redrawn(), redrawn()] == [[1, 2, 3], []]
    note = person_note(version, "Flour")
    assert redrawn() == section
    respond(version, note, "reply", author(work), "Yes.")
    assert redrawn() == section
    for editor in (Editor(version), Editor(version, "Someone else")):
        editor.write("Flour", f"밀가루 {editor.person.name}")
        assert redrawn() == section
    editor.save()
    assert redrawn() == [1, 2, 3]


def test_a_note_from_a_page_that_follows_the_current_version_lands_there(version, work, visit):
    editor, row = Editor(version), row_with(version, "Gulls")
    editor.write("Flour", "밀가루")
    saved = editor.save()
    note = {"side": "source", "block": row.key, "kind": "suspect", "quote": "Gulls", "comment": "?"}

    for follows in ("on", ""):
        visit("reviewer", work).post(
            reverse("add_note", args=[version.pk]), {**note, "follows": follows}
        )

    assert (saved.anchors.count(), version.anchors.count()) == (1, 2)


def test_a_notes_link_goes_to_the_last_version_that_has_it(version, work, visit):
    closed, standing = person_note(version, "Flour"), person_note(version, "Gulls")
    respond(version, closed, "resolve", author(work))
    revised, client = revise(version), visit("reviewer", work)

    for note, holder in ((closed, version), (standing, revised)):
        location = client.get(reverse("note", args=[note.pk])).url
        assert location == f"/versions/{holder.pk}/#note-{note.pk}"


def test_the_home_page_shows_what_others_did_since_the_last_visit(version, work, visit):
    producer, reader = visit("producer", work), reverse("version", args=[version.pk])
    person_note(version, "Gulls", "Before the visit.")
    producer.get(reader)
    person_note(version, "charity", "My own.", role="producer")
    assert "Since your last visit" not in producer.get("/").text

    person_note(version, "Flour", "After the visit.")
    editor = Editor(version)
    editor.write("Flour", "밀가루")
    editor.save()

    page = producer.get("/").text
    assert "1 new note:" in page and "After the visit." in page and "Before the" not in page
    assert "?left=1&amp;right=2" in page
    producer.get(reverse("current", args=[version.translation_id]))
    assert "Since your last visit" not in producer.get("/").text


@pytest.mark.parametrize("page", ["current", "compare", "search", "sign_off"])
def test_queries_do_not_grow_with_notes_blocks_or_versions(work, standin, visit, page):
    def queries(times):
        body = SCRIPT.partition("\n\n")[2]
        version = translate(import_script(SCRIPT + f"\n{body}" * (times - 1))).version
        editor, other = Editor(version), Editor(version, "Someone else")
        keys = [row.key for row in version_rows(version) if "Gulls" in row.source.text]
        for key in keys:
            editor.write(key, "갈매기")
            version = editor.save()
            respond(version, person_note(version, "Flour"), "reply", author(work), "Yes.")
        version = revise(version)
        for key in keys:
            editor.write(key, "갈매기 떼")
            other.write(key, "물새")
        client = visit("translator", version.translation.work)
        url = reverse(page, args=[version.pk if page == "sign_off" else version.translation_id])
        recall.forget()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url, {"q": "a"}).status_code == 200
        return len(captured)

    assert queries(1) == queries(4)


def test_a_note_on_words_that_changed_while_it_was_written_is_outdated_there(version, work, visit):
    editor = Editor(version)
    for line in ("polishes", "stays lit"):
        editor.write(line, "등불이 있다.")
    seen = editor.save()
    editor.write("stays lit", "촛불이 있다.")
    latest, key = editor.save(), editor.key("stays lit")
    note = {"side": "translation", "block": key, "kind": "suspect", "quote": "등불", "comment": "?"}

    for page in (seen, latest):
        visit("reviewer", work).post(reverse("add_note", args=[page.pk]), {**note, "follows": "on"})

    anchors = latest.anchors.values_list("state", "start_key")
    assert list(anchors) == [("outdated", key), ("not_found", None)]


def test_a_reply_brings_back_a_note_that_was_closed_before_the_last_version(version, work, visit):
    note, editor = person_note(version, "Gulls"), Editor(version)
    respond(version, note, "resolve", author(work))
    editor.write("Flour", "밀가루")
    saved = editor.save()

    reply = {"action": "reply", "text": "Too late?", "follows": "on"}
    visit("reviewer", work).post(reverse("respond", args=[version.pk, note.pk]), reply)

    thread = thread_of(saved, note)
    assert (thread.status, thread.events[-1].text) == ("resolved", "Too late?")
