"""What every release must open. Never make these files anew: add others beside them.

The database is `production.produce`, run by commit 8d884b3 against the stand-in. The studio's
archive is that database, migrated, after `kit.evaluate` and with a second work that has learnt
from the first. The work's archive is the first of the two.
"""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection, migrations, models
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from agents.evaluation.records import digest_of
from agents.models import Evaluation, Response, Run, Step
from agents.pipeline import control
from review.services.threads import threads_on
from studio.archives import schema
from studio.archives.container import Archive
from tests.data import kit
from tests.data.production import EDIT, NOTE, PARCEL, REPLY, SOURCE
from tests.processes import Stet
from tests.studio_kit import finished, row_with
from translation.models import Person, Version, Work
from translation.services.copies import copy_of
from translation.services.gating import gate_report


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The released database, after a command of this release has been run on it."""
    stet = Stet(tmp_path_factory.mktemp("released"))
    kit.released_database(stet.folder / "home")
    stet.said = stet.run("backup", "after.stet").stderr
    (stet.automatic,) = (stet.folder / "home" / "backups").iterdir()
    return stet


def test_a_database_is_backed_up_before_it_is_migrated_and_only_then(upgraded):
    assert str(upgraded.automatic) in upgraded.said
    with upgraded.automatic.open("rb") as file:
        stood_at = Archive(file).manifest.migrations
    assert "agents.0002_pipeline" in stood_at and "agents.0003_evaluations" not in stood_at

    assert upgraded.run("requests").stderr == ""
    assert list(upgraded.automatic.parent.iterdir()) == [upgraded.automatic]


def test_an_old_archive_comes_out_as_its_database_does(db, upgraded):
    kit.restore((upgraded.folder / "after.stet").read_bytes())
    migrated = kit.contents()

    kit.restore(upgraded.automatic.read_bytes(), replace=True)

    assert kit.contents() == migrated


def test_a_database_that_cannot_be_backed_up_is_not_migrated(process):
    home = process.folder / "home"
    kit.released_database(home)
    (home / "backups").write_text("in the way")

    assert "must be backed up" in process.run("requests", expect=2).stderr

    with closing(sqlite3.connect(home / "stet.sqlite3")) as database, database:
        assert not database.execute(
            "SELECT 1 FROM django_migrations WHERE name LIKE '%_evaluations'"
        ).fetchall()
        database.execute("INSERT INTO django_migrations VALUES (999, 'review', '9999_x', '')")
    assert "newer release" in process.run("requests", expect=2).stderr


def test_an_archive_goes_through_migrations_that_were_written_after_it(db, monkeypatch):
    def shout(apps, editor):
        for work in apps.get_model("translation", "Work").objects.all():
            work.loud = work.heading.upper()
            work.save()

    def load_disk(loader, load=MigrationLoader.load_disk):
        load(loader)
        later = migrations.Migration("9999_later", "translation")
        later.dependencies = [max(key for key in loader.disk_migrations if key[0] == "translation")]
        later.operations = [
            migrations.RenameField("Work", "title", "heading"),
            migrations.AddField("Work", "loud", models.TextField(default="")),
            migrations.RenameModel("Parcel", "Bundle"),
            migrations.RunPython(shout),
        ]
        loader.disk_migrations["translation", later.name] = later

    monkeypatch.setattr(MigrationLoader, "load_disk", load_disk)

    with kit.WORK.open("rb") as file, schema.up_to_date(Archive(file)) as archive:
        (work,) = archive.rows("translation.work")
        assert (work["heading"], work["loud"]) == (kit.TITLE, kit.TITLE.upper())
        assert [row["name"] for row in archive.rows("translation.bundle")] == ["delivery.zip"]
    assert "translation_bundle" not in connection.introspection.table_names()


@pytest.fixture(params=["database", "studio", "work"])
def opened(request, db):
    if request.param == "work":
        request.getfixturevalue("work")
        kit.imported(kit.WORK.read_bytes())
    elif request.param == "studio":
        kit.restore(kit.STUDIO.read_bytes())
    else:
        kit.restore((request.getfixturevalue("upgraded").folder / "after.stet").read_bytes())
    return request.param, Work.objects.get(title=kit.TITLE)


def test_the_first_format_opens_whole(opened, visit, standin):
    kind, work = opened
    translation = work.translations.get()
    versions = list(Version.objects.filter(translation=translation))
    origins = ["machine", "revision", "revision", "edit", "new_draft", "revision"]
    assert [version.origin for version in versions] == origins
    assert [version.parent for version in versions] == [None, *versions[:-1]]
    first, corrected, revised, edited, latest, unwritten = versions
    assert translation.current == latest and not unwritten.frozen_at

    assert SOURCE.encode().startswith(bytes(first.draft.original.data))
    assert "hai người khách" in row_with(latest, "Sáu cái bàn").source.text
    typed = row_with(latest, "Có ai đâu")
    assert typed.target.text == "아무도 없는데 30번이나 쳐요." and typed.by_person
    copy = copy_of(translation, Person.objects.get(name="번역가"))
    assert EDIT in [row.target.text for row in copy.rows if row.target]
    (thread,) = (each for each in threads_on(revised) if each.note.comment == NOTE)
    assert [(e.action, e.author_role) for e in thread.events] == [
        ("reply", "reviewer"),
        ("fixed", "reviser"),
    ]
    assert thread.events[0].text == REPLY and thread.note.version == corrected

    lock = translation.locks.get(source="LAN")
    assert (lock.status, lock.last_event.person.name) == ("approved", "Nhà sản xuất")
    assert translation.queries.get().answer == "His daughter."
    assert [w.reason for _, w in gate_report(edited).findings if w] == ["He counts the strokes."]
    assert not gate_report(latest).stale
    assert edited.approval.remark == "Good to shoot."
    assert bytes(edited.approval.deliveries.get().parcel.data) == PARCEL
    assert work.created_at.isoformat() == "2026-12-29T13:55:50.288378+00:00"
    steps = Step.objects.filter(run__translation=translation)
    assert Response.objects.filter(call__step__in=steps).count() == (
        58 if kind == "database" else 71
    )

    evaluations = Evaluation.objects.filter(draft__work=work)
    assert {each.kind for each in evaluations} == (
        set() if kind == "database" else {"backtest", "leak", "versus"}
    )
    assert all(
        each.result and digest_of(each.seal.data) == each.seal.digest for each in evaluations
    )

    pages = {
        "work": [work],
        "desk": [translation],
        "history": [translation],
        "contracts": work.drafts.all(),
        "pairing": work.uploads.all(),
        "version": versions[:-1],
        "report": [first, latest],
        "sign_off": [edited],
        "run": translation.runs.all(),
        "asked": steps.filter(kind__in=Step.QUESTIONS),
        "evaluation": evaluations,
    }
    owner = visit("owner")
    for name, subjects in pages.items():
        for subject in subjects:
            assert owner.get(reverse(name, args=[subject.pk])).status_code == 200, name

    run = Run.objects.get(version=unwritten)
    if kind == "work":
        control.resume(run)
    assert finished(run).status == "finished"
    assert work.translations.get().current == unwritten
