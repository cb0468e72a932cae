"""The entry point of `stet` and `manage.py`."""

import io
import os
import sys
from importlib import import_module

# These only turn files into files, so they need no settings, data folder or database.
FILE_COMMANDS = ("read", "convert", "gate", "changes")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Piped output on Windows would otherwise be in a code page with no Hangul.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if len(sys.argv) > 1 and sys.argv[1] in FILE_COMMANDS:
        command = import_module(f"studio.management.commands.{sys.argv[1]}").Command()
        command.run_from_argv(sys.argv)
        return

    from django.core.management import execute_from_command_line

    # Not setdefault: a shell set up for another Django project must not redirect this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.settings"
    execute_from_command_line()
