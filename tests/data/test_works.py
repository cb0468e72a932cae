"""Exporting one work and importing it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from agents.models import Call, Run
from agents.pipeline import control
from agents.pipeline.queue import claim_ready
from review.models import NoteEvent
from studio import accounts
from studio.archives import backups, exporting, limits, schema, tables
from tests.data import kit
from tests.data.production import EDIT
from tests.studio_kit import SCRIPT, finished, import_script, member
from translation.errors import BadInput
from translation.models import Person, Version, Work
from translation.services.copies import copy_of
from translation.services.works import translation_into, visible_to


def test_an_archive_has_nothing_of_the_works_that_this_one_learnt_from(production):
    later, lesson = Work.objects.exclude(pk=production.pk).get(), "Keep a pun's second sense."
    told = Call.objects.filter(step__run__translation__work=later, prompt__contains=lesson)
    names = later.translations.get().runs.first().steps.get(kind="names")
    assert told.exists() and "ÔNG TƯ" in str(names.inputs)

    data = kit.exported(later)

    text = kit.text_of(data)
    assert [each for each in (lesson, "ÔNG TƯ", kit.TITLE, "번역가") if each in text] == []
    assert exporting.WITHHELD in text
    assert kit.imported(data).work.translations.get().current.entries.exists()


def test_an_archive_has_only_the_names_of_its_people_and_no_path(production):
    producer = production.memberships.get(role="producer").person
    producer.set_password("a long enough password")
    producer.email = "someone@example.test"
    producer.save()
    Run.objects.update(out_dir="/somewhere/private")

    text = kit.text_of(kit.exported(production))

    assert producer.name in text
    secrets = (producer.password, producer.email, producer.username, "/somewhere/private")
    assert [each for each in secrets if each in text] == []


def test_an_import_lets_nobody_in_until_they_are_invited(work):
    namesake = member(work, "reviewer", "번역가")

    result = kit.imported(kit.current(kit.WORK))

    assert ("번역가", "translator") in result.members
    assert [p for p in Person.objects.all() if result.work in visible_to(p)] == [accounts.owner()]
    assert not any(person.has_usable_password() for person in Person.objects.all())
    assert member(result.work, "translator", "번역가") == namesake
    rows = copy_of(result.work.translations.get(), namesake).rows
    assert EDIT in [row.target.text for row in rows if row.target]


def test_an_archive_makes_no_second_owner(work):
    data = kit.altered(
        kit.exported(kit.imported(kit.current(kit.WORK)).work),
        "translation.person",
        lambda row: row.update(is_superuser=True),
    )

    kit.imported(data)

    assert list(Person.objects.filter(is_superuser=True)) == [accounts.owner()]


def test_each_copy_of_an_unfinished_run_waits_and_then_answers_its_own_notes(production, standin):
    control.cancel(Run.objects.get(status="active"))
    copies = [kit.imported(kit.current(kit.WORK)) for _ in range(2)]
    assert [each.paused for each in copies] == [1, 1] and not claim_ready()
    known = NoteEvent.objects.latest("id").pk

    run = Run.objects.get(translation__work=copies[0].work, status="paused")
    control.resume(run)

    assert finished(run).status == "finished"
    answered = NoteEvent.objects.filter(pk__gt=known)
    assert {event.note.translation.work for event in answered} == {copies[0].work}
    assert answered.get(note__comment="Left for the unfinished revision.").action != "unanswered"


@pytest.fixture
def unused(db):
    """A rollback does not take back the ids that PostgreSQL gave out to earlier tests."""
    tables.empty(schema.todays_tables().values())


def test_ids_are_kept_in_a_studio_that_never_had_a_work(unused):
    data = kit.current(kit.WORK)
    work = kit.imported(data).work
    notes = work.translations.get().notes

    assert [note.pk for note in notes.all()] == [
        row["id"] for row in kit.rows_of(data)["review.note"]
    ]
    assert import_script(SCRIPT).pk > work.pk


def test_a_version_keeps_its_id_only_if_its_notes_do(unused, work):
    """Otherwise a review copy from the other studio would be taken, and name the wrong notes."""
    data = kit.current(kit.WORK)
    theirs = [row["id"] for row in kit.rows_of(data)["translation.version"]]
    assert theirs[0] == 1 and not Version.objects.exists()

    kit.imported(data)

    assert {version.pk for version in Version.objects.all()}.isdisjoint(theirs)


@pytest.mark.parametrize(
    ("label", "fields", "cause"),
    [
        ("translation.entry", {"version_id": 999}, "damaged"),
        ("translation.upload", {"work_id": None}, "damaged"),
        ("translation.work", {"id": "1"}, "damaged"),
        ("translation.work", {"language_code": "xx"}, "xx"),
        ("translation.lock", {"kind": "colour"}, "damaged"),
        ("translation.block", {"position": -1}, "damaged"),
        ("manifest.json", {"kind": "studio"}, "restore"),
        ("manifest.json", {"tables": {"review.note": limits.MAX_ROWS + 1}}, "limited to"),
    ],
)
def test_a_bad_archive_adds_nothing(production, label, fields, cause):
    data = kit.altered(kit.exported(production), label, lambda row: row.update(fields))
    before = kit.contents()

    with pytest.raises(BadInput, match=cause):
        kit.imported(data)

    assert kit.contents() == before


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES", "MAX_ROWS"])
def test_what_is_past_a_limit_is_neither_imported_nor_exported(work, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 10)

    with pytest.raises(BadInput, match="limited to"):
        kit.imported(kit.current(kit.WORK))
    with pytest.raises(BadInput, match="limited to"):
        kit.exported(work)


def test_the_command_lists_the_works_when_it_cannot_tell_which_is_meant(work, tmp_path, capsys):
    twin = import_script(SCRIPT)

    for name, cause in ((work.title.upper(), "More than one"), ("Nothing", "No work")):
        with pytest.raises(SystemExit, match="2"):
            call_command("export_work", name, tmp_path / "work.stet")
        said = capsys.readouterr().err
        assert cause in said and f"{twin.pk}  {twin.title}" in said
    assert not list(tmp_path.iterdir())


def test_an_export_goes_only_over_an_archive_of_the_same_work(work, tmp_path, capsys):
    other, backup, own = (tmp_path / name for name in ("other", "backup", "own"))
    other.write_bytes(kit.WORK.read_bytes())
    backups.back_up(backup)
    own.write_bytes(kit.exported(work))

    for path, said in ((other, kit.TITLE), (backup, "a backup of a whole studio")):
        before = path.read_bytes()
        with pytest.raises(SystemExit, match="2"):
            call_command("export_work", work.title, path)
        assert said in capsys.readouterr().err and path.read_bytes() == before
    translation_into(work, "ko")
    call_command("export_work", work.title, own)
    assert len(kit.rows_of(own.read_bytes())["translation.translation"]) == 1


def test_the_owner_downloads_an_archive_and_sends_it_back(production, visit):
    owner = visit("owner")
    download = owner.get(reverse("export_work", args=[production.pk]))
    assert download["Content-Disposition"].endswith(".stet")

    def send(data):
        file = SimpleUploadedFile("a.stet", data)
        return owner.post(reverse("import_work"), {"file": file}, follow=True)

    page, cut = send(download.content), send(download.content[:5000])

    assert page.redirect_chain == [(reverse("work", args=[Work.objects.latest("id").pk]), 302)]
    assert "번역가 (translator)" in page.text and "paused" in page.text
    assert cut.status_code == 400 and "cut short" in cut.text and Work.objects.count() == 3
