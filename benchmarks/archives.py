"""Time backing up, restoring, exporting, importing and deleting a feature after weeks of work.

    python -m benchmarks.archives [FOLDER]

A folder that is given keeps the busy studio for the next time.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.workbench import FEATURE, ROOT, busy_home

ERASE = "from studio.archives.erasing import erase; erase(Work.objects.first())"


def timed(name: str, environment: dict[str, str], *arguments: object) -> None:
    command = [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]
    began = time.monotonic()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{name} failed.")
    print(
        f"{name:8} {time.monotonic() - began:5.1f} s, {used.ru_utime + used.ru_stime:5.1f} s of "
        f"CPU, {used.ru_maxrss >> 10} MB at most"
    )


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        busy = busy_home(Path(sys.argv[1]) if sys.argv[1:] else folder, FEATURE, 1)
        other = busy | {"STET_HOME": str(folder / "other")}
        studio, work = folder / "studio.stet", folder / "work.stet"
        timed("migrate", other, "requests")
        timed("backup", busy, "backup", studio)
        timed("restore", other, "restore", studio)
        timed("export", busy, "export_work", 1, work)
        timed("import", other, "import_work", work)
        timed("delete", other, "shell", "--command", ERASE)
        for path in (Path(busy["STET_HOME"]) / "stet.sqlite3", studio):
            print(f"{path.name}: {path.stat().st_size / 2**20:.1f} MB")


if __name__ == "__main__":
    main()
