"""A connection to SQLite that outlasts its request holds nothing back."""

import shutil
import threading

import httpx2
import pytest
from django.db import connection

from studio.archives import tables
from tests.studio_kit import SCRIPT, import_script
from translation.models import Block, Work


def test_an_export_that_fails_half_way_leaves_no_old_view_behind(transactional_db, work):
    def write():
        import_script("Title: Later\n\nINT. HALL - DAY\n\nShe waits at the door.")
        connection.close()

    import_script(SCRIPT + "\nShe waits.\n" * 300)
    # As a traceback would, this name keeps the reader alive.
    rows = tables.read(Block.objects.all())
    with pytest.raises(OSError, match="No room"), tables.snapshot():
        next(rows)
        raise OSError("No room")
    writer = threading.Thread(target=write)
    writer.start()
    writer.join()

    assert Work.objects.count() == 3


def test_a_stopped_studio_is_whole_in_its_one_file(process):
    server, link = process.serve()
    with httpx2.Client(trust_env=False, follow_redirects=True) as browser:
        assert browser.get(link).url.path == "/"
        cookies = browser.cookies
    server.terminate()
    server.wait(30)
    home = process.folder / "home"
    shutil.copytree(home, process.folder / "copy", ignore=shutil.ignore_patterns("*-wal", "*-shm"))

    process.environment["STET_HOME"] = str(process.folder / "copy")
    site = httpx2.URL(process.serve()[1]).join("/")

    assert httpx2.get(site, cookies=cookies, trust_env=False).status_code == 200
