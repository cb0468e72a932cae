"""Short ways to make, open, alter and compare archives."""

import gzip
import io
import json
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.db import connection

from agents.evaluation.backtest.starting import start_backtest
from agents.evaluation.records import Setup
from agents.evaluation.versus import voting
from agents.models import Run
from agents.pipeline import control
from studio.archives import backups, container, exporting, importing, rules, schema
from studio.archives.container import Archive
from tests.evaluation import leak_kit, versus_kit
from translation.models import Version

FIXTURES = Path(__file__).parent / "fixtures"
STUDIO, WORK = FIXTURES / "studio-format-1.stet", FIXTURES / "work-format-1.stet"
TITLE = "Vé Khứ Hồi"


def evaluate(work):
    """Add what `production.produce` cannot: every kind of evaluation, and a ballot."""
    unfinished = Run.objects.get(translation__work=work, status="active")
    control.cancel(unfinished)
    versions = Version.objects.filter(translation__work=work)
    edited, producer = versions.get(origin="edit"), work.memberships.get(role="producer").person
    versus_kit.carry_out(start_backtest(edited, Setup(size=4)))
    leak_kit.leak_tested(edited, size=2)
    comparison = versus_kit.compare(edited, versions.first(), size=6, judges="both")
    voting.vote(comparison, producer, 1, "left")
    voting.end_turn(comparison, producer)
    control.resume(unfinished)


def released_database(home):
    """Put the database that commit 8d884b3 made into a data folder."""
    home.mkdir(exist_ok=True)
    packed = (FIXTURES / "database-8d884b3.sqlite3.gz").read_bytes()
    (home / "stet.sqlite3").write_bytes(gzip.decompress(packed))


@cache
def current(path):
    """A fixture as this release would write it, which spares each test its migrations."""
    written = io.BytesIO()
    with path.open("rb") as file, schema.up_to_date(Archive(file)) as archive:
        manifest = archive.manifest
        rows = {label: archive.rows(label) for label in manifest.tables}
        container.write(written, manifest.kind, manifest.migrations, rows)
    return written.getvalue()


def restore(data, **options):
    # PostgreSQL empties no table while the test's own transaction has checks pending on it.
    connection.check_constraints()
    return backups.restore(Archive(io.BytesIO(data)), **options)


def exported(work):
    file = io.BytesIO()
    exporting.export_work(work, file)
    return file.getvalue()


def imported(data):
    return importing.import_work(io.BytesIO(data))


def members_of(data):
    with ZipFile(io.BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def text_of(data):
    return b"\n".join(members_of(data).values()).decode()


def rows_of(data):
    return {
        Path(name).stem: [json.loads(line) for line in lines.splitlines()]
        for name, lines in members_of(data).items()
        if name.startswith("rows/")
    }


def altered(data, name, change):
    """The archive, after `change` has edited its manifest, or a table's last row."""
    members, file = members_of(data), io.BytesIO()
    if name != "manifest.json":
        name = f"rows/{name}.jsonl"
    lines = [members[name]] if name == "manifest.json" else members[name].splitlines()
    last = json.loads(lines.pop())
    change(last)
    members[name] = b"\n".join([*lines, json.dumps(last).encode()])
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        for member, content in members.items():
            zipped.writestr(member, content)
    return file.getvalue()


def contents():
    """All that a backup should hold, as the ORM reads it."""
    return {
        model._meta.label_lower: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label_lower not in rules.LEFT_OUT
    }


def files_with(folder, words):
    """The files that hold these words as text, as JSON escapes them, or inside an archive."""
    forms = (words.encode(), json.dumps(words)[1:-1].encode())
    found = []
    for path in filter(Path.is_file, folder.rglob("*")):
        data = path.read_bytes()
        data = text_of(data).encode() if path.suffix == ".stet" else data
        found += [path.name] * any(form in data for form in forms)
    return found
