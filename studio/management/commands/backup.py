from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from studio.archives.backups import back_up
from studio.management.base import StetCommand


class Command(StetCommand):
    help = "Write the whole studio to one archive. The studio may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        works = back_up(options["file"]).tables["translation.work"]
        self.stdout.write(
            f"Backed up {works} work{'s' * (works != 1)} to {options['file']}. "
            "It is not encrypted: keep it as you would keep the scripts."
        )
