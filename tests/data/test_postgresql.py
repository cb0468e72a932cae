"""The commands as real processes, between the two databases."""

import psycopg
import pytest

from review.models import Audit
from review.services.audits import awaiting_audit
from studio.archives import backups
from tests.data import kit
from tests.judging_kit import story
from tests.processes import Stet
from translation.models import Contract, Examination, Version
from translation.services.contracts import stale_scenes
from translation.services.gating import gate_report
from translation.services.standards import Standards

WORDS = "Một con đò gỗ"
DIGESTS = {"standards", "basis", "bases"}


@pytest.fixture
def team(postgres, standin, tmp_path):
    (tmp_path / "team").mkdir()
    stet = Stet(tmp_path / "team")
    stet.environment["DATABASE_URL"] = postgres.new_database()
    yield stet
    stet.end_all()


def python(stet, code):
    return stet.run("shell", "--verbosity", 0, "--command", code).stdout.strip()


def without_digests(value):
    if isinstance(value, dict):
        return {name: without_digests(item) for name, item in value.items() if name not in DIGESTS}
    return list(map(without_digests, value)) if isinstance(value, list) else value


def out_of_date(version):
    judged = story(version)
    unaudited = awaiting_audit(version.translation, judged, judged.scenes)
    return gate_report(version).stale, stale_scenes(version, judged), [s.key for s in unaudited]


def test_a_studio_moves_to_postgresql_and_back_and_goes_on_there(production, team):
    # Keys out of their numbers' order, as a new draft gives them, in a scene that is audited.
    version = production.translations.get().current
    contract = version.draft.contracts.last()
    scene = next(each for each in story(version).scenes if each.key == contract.scene)
    addressees = dict(reversed(contract.data["addressees"].items()))
    Contract._base_manager.filter(pk=contract.pk).update(
        data=contract.data | {"addressees": addressees}
    )
    basis = story(version).basis(scene)
    Audit._base_manager.filter(scene=scene.key).update(basis=basis)
    Version._base_manager.filter(pk=version.pk).update(bases={scene.key: basis})
    Examination._base_manager.filter(version=version).update(
        standards=Standards.of(version.translation).digest
    )
    at_home, standing, backup = (
        kit.contents(),
        out_of_date(Version.objects.get(pk=version.pk)),
        team.folder / "studio.stet",
    )
    assert len(addressees) > 1 and standing[:2] == (False, []) and scene.key not in standing[2]
    backups.back_up(backup)

    assert "Restored 2 works" in team.run("restore", backup).stdout
    team.run("backup", backup)
    kit.restore(backup.read_bytes(), replace=True)
    assert without_digests(kit.contents()) == without_digests(at_home)
    assert out_of_date(Version.objects.get(pk=version.pk)) == standing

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
