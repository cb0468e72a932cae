"""A deleted work's text is in none of the studio's files."""

import pytest
from django.conf import settings
from django.db import connection
from django.urls import reverse

from studio.archives import backups
from tests.data import kit
from tests.data.production import EDIT, NOTE
from tests.studio_kit import row_with
from translation.models import Person, Work
from translation.services import memos, recall

WORDS = ("Một con đò gỗ", "ÔNG TƯ", kit.TITLE, NOTE, EDIT)


def delete(client, work):
    url = reverse("delete_work", args=[work.pk])
    return client.post(url, {"title": work.title}, follow=True).text


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it reads SQLite's files")
@pytest.mark.django_db(transaction=True)
def test_nothing_is_left_in_the_database_its_log_or_the_automatic_backups(production, visit):
    owner, backup = visit("owner"), backups.back_up_before("migration")
    owner.get(reverse("version", args=[production.translations.get().current_id]))
    for words in WORDS:
        assert {backup.name} < set(kit.files_with(settings.STET_HOME, words))

    page = delete(owner, production)

    assert [kit.files_with(settings.STET_HOME, words) for words in WORDS] == [[]] * len(WORDS)
    assert "The work is deleted." in page and "banner warn" not in page
    assert "ÔNG TƯ" not in repr((recall._texts, memos._memos))
    left = kit.contents()
    assert row_with(Work.objects.get().translations.get().current, "Bột mì").target
    kit.restore(backup.read_bytes(), replace=True)
    assert kit.contents()["translation.entry"] == left["translation.entry"]
    assert Work.objects.count() == 1


def test_someone_whose_only_work_is_deleted_loses_their_password(production, visit):
    Person.objects.update(password="a hash")

    delete(visit("owner"), production)

    members = Person.objects.filter(is_superuser=False)
    assert [each.name for each in members if each.has_usable_password()] == ["Nhà sản xuất"]


def test_a_backup_that_could_not_be_cleared_is_named(production, visit):
    backup = backups.back_up_before("migration")
    backup.write_bytes(backup.read_bytes()[:-100])

    page = delete(visit("owner"), production)

    assert backup.name in page and not Work.objects.filter(title=kit.TITLE).exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="a rollback must free the ids")
def test_a_backup_of_another_work_with_the_same_id_is_left_alone(work, visit):
    kept = kit.restore(kit.current(kit.STUDIO), replace=True)
    before = kept.read_bytes()

    delete(visit("owner"), Work.objects.get(pk=work.pk))

    assert kept.read_bytes() == before


def test_what_a_person_put_among_the_automatic_backups_is_left_alone(production, visit):
    backup = backups.automatic_folder() / "before-the-shoot.stet"
    backups.back_up(backup)
    archive = backup.with_name("before-deleting.stet")
    archive.write_bytes(kit.exported(production))
    before = backup.read_bytes(), archive.read_bytes()

    delete(visit("owner"), production)

    assert (backup.read_bytes(), archive.read_bytes()) == before
