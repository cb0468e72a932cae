"""Backing up a whole studio, and restoring it."""

import io
import resource
import stat
import threading
from contextlib import contextmanager
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from agents.models import Call, Run, Step
from agents.pipeline.claims import lease_end
from agents.pipeline.execution import execute
from agents.pipeline.queue import claim_ready
from studio import accounts
from studio.archives import backups, tables
from studio.models import SignInLink
from tests.data import kit
from tests.studio_kit import SCRIPT, drain, import_script
from translation.errors import BadInput, Conflict
from translation.models import Work
from translation.services.works import delete_work


def backed_up(folder):
    backups.back_up(folder / "studio.stet")
    return (folder / "studio.stet").read_bytes()


def test_a_restore_gives_back_every_row_as_it_was(production, tmp_path):
    odd = {"z": 1.0, "a": [1e-7, 2**63, "\ud800", "\u2028"], "m": None}
    Step.objects.filter(pk=Step.objects.first().pk).update(result=odd)
    before, data = kit.contents(), backed_up(tmp_path)
    import_script(SCRIPT)

    kit.restore(data, replace=True)

    assert repr(kit.contents()) == repr(before)
    assert import_script(SCRIPT).pk == Work.objects.order_by("id")[1].pk + 1


def test_a_backup_is_private_and_lets_nobody_in(version, visit, tmp_path):
    client, link = visit("owner"), accounts.new_link(accounts.owner())
    secrets = [settings.SECRET_KEY, Session.objects.get().pk, SignInLink.objects.get().digest]

    data = backed_up(tmp_path)

    assert stat.S_IMODE((tmp_path / "studio.stet").stat().st_mode) == 0o600
    assert "The lantern stays lit" in kit.text_of(data)
    assert [each for each in (*secrets, "sk-test-key") if each in kit.text_of(data)] == []
    kit.restore(data, replace=True)
    assert client.get("/").status_code == 302 and not accounts.find_link(link.split("/")[2])


def test_data_is_replaced_only_when_asked_and_is_backed_up_first(work):
    before = kit.contents()
    with pytest.raises(Conflict, match="--replace"):
        kit.restore(kit.current(kit.STUDIO))
    assert kit.contents() == before

    kept = kit.restore(kit.current(kit.STUDIO), replace=True)

    assert Work.objects.filter(title=kit.TITLE).exists()
    kit.restore(kept.read_bytes(), replace=True)
    assert kit.contents() == before


def test_a_studio_that_has_only_its_owner_is_empty(db):
    accounts.owner()

    assert kit.restore(kit.current(kit.STUDIO)) is None and Work.objects.count() == 2


def test_nothing_is_restored_under_a_worker(production):
    assert claim_ready()
    with pytest.raises(Conflict, match="Stop the studio"):
        kit.restore(kit.current(kit.STUDIO), replace=True)


def _zip():
    file = io.BytesIO()
    with ZipFile(file, "w") as zipped:
        zipped.writestr("manifest.json", "{}")
    return file.getvalue()


def _flipped(data):
    at = data.index(b"rows/agents.call.jsonl") + 500
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def _manifest(change):
    return lambda data: kit.altered(data, "manifest.json", change)


def _row(label, **fields):
    return lambda data: kit.altered(data, label, lambda row: row.update(fields))


SPOILT = {
    "empty": (lambda data: b"", "not a Stet archive"),
    "a script": (lambda data: SCRIPT.encode(), "not a Stet archive"),
    "another zip": (lambda data: _zip(), "not a Stet archive"),
    "half": (lambda data: data[: len(data) // 2], "cut short"),
    "a byte short": (lambda data: data[:-1], "cut short"),
    "one bit": (_flipped, "damaged"),
    "later format": (_manifest(lambda m: (m.clear(), m.update(format=2))), "newer release"),
    "later schema": (_manifest(lambda m: m["migrations"].append("review.9999_x")), "newer release"),
    "holed schema": (_manifest(lambda m: m["migrations"].remove("review.0001_initial")), "damaged"),
    "a lost row": (_manifest(lambda m: m["tables"].update({"review.note": 999})), "damaged"),
    "a lost parent": (_row("agents.waste", call_id=999_999), "damaged"),
    "a strange field": (_row("translation.work", colour="red"), "damaged"),
    "no time": (_row("translation.work", created_at="noon"), "damaged"),
    "a work": (lambda data: kit.current(kit.WORK), "import_work"),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_bad_archive_is_named_for_what_it_is_and_changes_nothing(production, tmp_path, fault):
    spoil, cause = SPOILT[fault]
    data = spoil(backed_up(tmp_path))
    import_script(SCRIPT)
    before = kit.contents()

    with pytest.raises(BadInput, match=cause):
        kit.restore(data, replace=True)

    assert kit.contents() == before and not list(backups.automatic_folder().glob("*"))


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_backup_that_finds_no_room_leaves_the_earlier_one(production, tmp_path):
    earlier = backed_up(tmp_path)

    with pytest.raises(BadInput, match="Cannot write"), room_for(len(earlier) // 2):
        backed_up(tmp_path)

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]


def test_a_backup_goes_over_no_other_kind_of_file(db, tmp_path):
    (tmp_path / "studio.stet").write_text(SCRIPT)

    with pytest.raises(BadInput, match="not a Stet archive"):
        backed_up(tmp_path)
    with pytest.raises(BadInput, match="not a file"):
        backups.back_up(tmp_path)

    assert (tmp_path / "studio.stet").read_text() == SCRIPT


def test_a_backup_goes_over_no_other_studios(db, tmp_path):
    """On a new machine, `backup` is typed for `restore`. Or a timer runs without STET_HOME."""
    (tmp_path / "studio.stet").write_bytes(kit.STUDIO.read_bytes())
    accounts.owner()

    with pytest.raises(BadInput, match="another studio"):
        backed_up(tmp_path)

    assert (tmp_path / "studio.stet").read_bytes() == kit.STUDIO.read_bytes()


def test_a_backup_goes_over_the_studios_own_though_its_works_are_gone_or_it_is_cut(work, tmp_path):
    accounts.owner()
    backed_up(tmp_path)
    delete_work(work)

    later = backed_up(tmp_path)
    (tmp_path / "studio.stet").write_bytes(kit.STUDIO.read_bytes()[:5000])

    assert kit.rows_of(later)["translation.work"] == []
    assert kit.rows_of(backed_up(tmp_path)) == kit.rows_of(later)


def test_a_backup_goes_over_no_works_archive(work, tmp_path):
    (tmp_path / "studio.stet").write_bytes(kit.exported(work))

    with pytest.raises(BadInput, match="archive of “The Lantern Keeper”"):
        backed_up(tmp_path)


def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(
    transactional_db, work, tmp_path, monkeypatch
):
    def write():
        import_script("Title: Too Late\n\nINT. HALL - DAY\n\nShe waits at the door.")
        connection.close()

    def read_while_another_writes(rows, read=tables.read):
        yield from read(rows)
        if rows.model is Work:
            writer = threading.Thread(target=write)
            writer.start()
            writer.join()

    monkeypatch.setattr(tables, "read", read_while_another_writes)

    text = kit.text_of(backed_up(tmp_path))

    assert Work.objects.count() == 2 and "Gulls" in text and "She waits" not in text


def test_a_step_that_was_running_goes_on_and_pays_for_no_stored_call(production, standin, tmp_path):
    run = Run.objects.get(status="active")
    (claim,) = claim_ready()
    execute(*claim)
    # As if the backup had come between the reply and the end of its step.
    run.steps.exclude(kind="revise").update(status="blocked")
    revising = run.steps.filter(kind="revise")
    revising.update(status="running", claim=claim[1], lease_until=lease_end(), result=None)
    data = backed_up(tmp_path)
    revising.update(lease_until=timezone.now())
    kit.restore(data, replace=True)
    revising.update(lease_until=timezone.now())

    drain()

    assert Run.objects.get(pk=run.pk).status == "finished"
    assert len(standin.requests("reviser")) == Call.objects.filter(step__in=revising).count() == 1


@pytest.mark.parametrize("left", [10, 100_000])
def test_a_damaged_database_is_named_with_the_way_out(process, left):
    database = process.folder / "home" / "stet.sqlite3"
    kit.released_database(database.parent)
    damaged = database.read_bytes()[:left] + b"?" * 100
    database.write_bytes(damaged)

    said = process.run("restore", kit.STUDIO, "--replace", expect=2).stderr

    assert "is damaged" in said and "new STET_HOME" in said and database.read_bytes() == damaged
