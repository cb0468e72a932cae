"""The commands as real processes, between the two databases."""

import psycopg
import pytest

from tests.data import kit
from tests.processes import Stet

WORDS = "Một con đò gỗ"


@pytest.fixture
def team(postgres, standin, tmp_path):
    (tmp_path / "team").mkdir()
    stet = Stet(tmp_path / "team")
    stet.environment["DATABASE_URL"] = postgres.new_database()
    yield stet
    stet.end_all()


def python(stet, code):
    return stet.run("shell", "--verbosity", 0, "--command", code).stdout.strip()


def test_a_studio_moves_to_postgresql_and_back_and_goes_on_there(production, team):
    at_home, backup = kit.contents(), team.folder / "studio.stet"
    backup.write_bytes(kit.current(kit.STUDIO))

    assert "Restored 2 works" in team.run("restore", backup).stdout
    team.run("backup", backup)
    kit.restore(backup.read_bytes(), replace=True)
    assert kit.contents() == at_home

    lost = kit.altered(backup.read_bytes(), "agents.waste", lambda row: row.update(call_id=999_999))
    backup.write_bytes(lost)
    assert "damaged" in team.run("restore", backup, "--replace", expect=2).stderr

    team.run("resume")
    team.run("export_work", kit.TITLE, "work.stet")
    assert "as work 3" in team.run("import_work", "work.stet").stdout
    rows = kit.rows_of((team.folder / "work.stet").read_bytes())
    assert {run["status"] for run in rows["agents.run"]} == {"finished"}


def test_a_deleted_work_leaves_postgresqls_tables_and_the_backup_before_a_migration(
    db, team, postgres
):
    (team.folder / "studio.stet").write_bytes(kit.current(kit.STUDIO))
    team.run("restore", "studio.stet")
    with psycopg.connect(team.environment["DATABASE_URL"], autocommit=True) as database:
        query = "SELECT oid FROM pg_database WHERE datname = current_database()"
        tables = postgres.folder / "data" / "base" / str(database.execute(query).fetchone()[0])
        # Django's own sessions make a migration that is pending and changes nothing of ours.
        database.execute("DROP TABLE django_session")
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        said = team.run("requests").stderr
        (backup,) = (team.folder / "home" / "backups").iterdir()
        database.execute("ANALYZE")
        database.execute("CHECKPOINT")
        assert str(backup) in said and backup.name in kit.files_with(team.folder, WORDS)
        assert kit.files_with(tables, WORDS)

        erasing = "from studio.archives.erasing import erase; print(erase(Work.objects.get(pk=1)))"
        assert python(team, erasing) == "Remains(in_database_files=False, backups=[])"

        database.execute("CHECKPOINT")
    assert kit.files_with(tables, WORDS) == kit.files_with(backup.parent, WORDS) == []
