from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from studio.archives.files import opened
from studio.archives.importing import import_work
from studio.management.base import StetCommand


class Command(StetCommand):
    help = "Add an exported work to this studio, as a new work with no members."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with opened(options["file"]) as file:
            imported = import_work(file)
        self.stdout.write(f"Imported “{imported.work.title}” as work {imported.work.pk}.")
        if imported.members:
            members = ", ".join(f"{name} ({role})" for name, role in imported.members)
            self.stdout.write(f"Only the owner can open it. Its members were: {members}.")
        if imported.paused:
            self.stdout.write("Its unfinished runs are paused. Resume them on the work's page.")
