"""The entry point of `stet` and `manage.py`."""

import io
import os
import sys
from importlib import import_module

from studio import __version__

# These only turn files into files, so they need no settings, data folder or database.
FILE_COMMANDS = ("read", "convert", "gate", "changes")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Piped output on Windows would otherwise be in a code page with no Hangul.
            # A terminal can show only its own encoding.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would answer with its own.
        print(f"Stet {__version__}")
        return
    if len(sys.argv) > 1 and sys.argv[1] in FILE_COMMANDS:
        command = import_module(f"studio.management.commands.{sys.argv[1]}").Command()
        command.run_from_argv(sys.argv)
        return

    from django.core.management import execute_from_command_line

    # Not setdefault: a shell set up for another Django project must not redirect this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.settings"
    execute_from_command_line()
