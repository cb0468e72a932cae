from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from studio.archives.exporting import export_work
from studio.archives.files import replacing
from studio.archives.overwriting import check_export
from studio.management.base import StetCommand
from translation.errors import BadInput
from translation.models import Work
from translation.screenplay.text import one_line


class Command(StetCommand):
    help = "Write one work to an archive that any studio can import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("work", help="its number, as in its page's address, or its title")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        work = _named(one_line(options["work"]))
        check_export(options["file"], work)
        with replacing(options["file"]) as file:
            export_work(work, file)
        self.stdout.write(f"Exported work {work.pk}, “{work.title}”, to {options['file']}.")


def _named(name: str) -> Work:
    works = list(Work.objects.order_by("id"))
    numbered = [work for work in works if str(work.pk) == name]
    found = numbered or [work for work in works if work.title.casefold() == name.casefold()]
    if len(found) == 1:
        return found[0]
    listed = "".join(f"\n  {work.pk}  {work.title}" for work in found or works)
    problem = "More than one work is" if found else "No work is"
    advice = f"Give one of these numbers:{listed}" if works else "This studio has no works."
    raise BadInput(f"{problem} called “{name}”. {advice}")
