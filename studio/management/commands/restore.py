from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.models import Run
from studio.archives.backups import restore
from studio.archives.container import Archive
from studio.archives.files import opened
from studio.management.base import StetCommand
from translation.models import Work


class Command(StetCommand):
    help = "Fill an empty studio from a backup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="back up what the studio holds, and replace it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with opened(options["file"]) as file:
            archive = Archive(file)
            kept = restore(archive, replace=options["replace"])
        if kept:
            self.stdout.write(f"What the studio held before is in {kept}.")
        works = Work.objects.count()
        self.stdout.write(
            f"Restored {works} work{'s' * (works != 1)}, as of "
            f"{archive.manifest.created_at:%Y-%m-%d %H:%M %Z}. Everyone must sign in again."
        )
        if Run.objects.filter(status=Run.Status.ACTIVE).exists():
            self.stdout.write("Unfinished runs go on when you start the studio, or with resume.")
