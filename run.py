#!/usr/bin/env python3
"""Set Stet up in .venv and run it, on a machine that has only Python.

python3 run.py               open the studio
python3 run.py test [ARGS]   run the tests
python3 run.py COMMAND ...   any command of manage.py
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: Path) -> None:
    """Install a requirements file, unless this very file was installed before."""
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(requirements.read_bytes()).hexdigest()[:16]}"
    if PYTHON.exists() and stamp.exists():
        return
    print(f"Installing {requirements.relative_to(ROOT)} into {ENVIRONMENT} ...", file=sys.stderr)
    if not PYTHON.exists() and subprocess.call(
        [sys.executable, "-m", "venv", "--clear", ENVIRONMENT]
    ):
        PYTHON.unlink(missing_ok=True)
        sys.exit("Could not make the environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(requirements)], stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above. Run this again to retry.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Stet needs Python 3.11 or newer.")
    install(ROOT / "requirements.txt")
    if arguments[:1] == ["test"]:
        install(ROOT / "tests" / "requirements.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        serve = ["serve"] if not arguments or arguments[0].startswith("-") else []
        command = [str(PYTHON), str(ROOT / "manage.py"), *serve, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the child too, which shuts itself down.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
