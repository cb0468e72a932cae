"""A form that is sent again after its answer was lost acts once."""

import pytest
from django.urls import reverse

from review.models import Note, NoteEvent
from studio import accounts, receipts
from studio.models import Receipt
from tests.studio_kit import member, person_note
from translation.models import Rule
from translation.services.versions import version_rows


@pytest.fixture
def send(db, client):
    client.force_login(accounts.owner())

    def send(name, arguments, fields, key="first"):
        headers = {"Accept": "application/json", "Idempotency-Key": key}
        return client.post(reverse(name, args=arguments), fields, headers=headers)

    return send


@pytest.fixture
def note(version):
    row = next(row for row in version_rows(version) if "Gulls" in row.source.text)
    fields = {"side": "source", "block": row.key, "quote": "Gulls", "kind": "suspect"}
    return "add_note", [version.pk], {**fields, "comment": "Which birds?"}


def test_a_note_is_made_once_and_the_second_answer_leads_to_it(send, note):
    first, second = send(*note), send(*note)

    assert Note.objects.count() == 1
    assert second.json() == {"location": first.json()["location"]}


def test_the_same_words_are_a_new_note_with_another_key_or_from_another_person(
    send, note, client, version
):
    send(*note)
    send(*note, key="second")
    client.force_login(member(version.translation.work, "reviewer"))
    send(*note)

    assert Note.objects.count() == 3


def test_a_server_that_dies_between_saving_and_answering_doubles_nothing(
    send, note, version, monkeypatch
):
    reply = "respond", [version.pk, person_note(version, "Gulls").pk]
    forms = [note, (*reply, {"action": "reply", "text": "Yes."})]
    with monkeypatch.context() as dying:
        dying.setattr("studio.views.notes._back_to", None)
        for form in forms:
            with pytest.raises(TypeError):
                send(*form)

    assert [send(*form).status_code for form in forms] == [200, 200]
    assert (Note.objects.count(), NoteEvent.objects.count()) == (2, 1)


def test_a_copy_that_overtakes_the_first_is_stopped_where_it_would_write(send, note, monkeypatch):
    send(*note)
    looks = iter([lambda request: Receipt.objects.none(), receipts._earlier])
    monkeypatch.setattr(receipts, "_earlier", lambda request: next(looks)(request))

    assert send(*note).status_code == 200
    assert Note.objects.count() == 1


def test_a_refused_form_can_be_sent_again(send, note):
    name, arguments, fields = note

    assert send(name, arguments, {**fields, "comment": ""}).status_code == 400
    assert "regions" in send(*note).json()


def test_any_other_form_is_answered_as_it_first_was(send, version):
    rule = "add_rule", [version.translation_id], {"rule": '{"type": "forbidden", "text": "x"}'}

    first, second = send(*rule), send(*rule)

    assert (second.status_code, second.json()) == (200, first.json())
    assert Rule.objects.count() == 1
