import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from studio.management.base import StetCommand
from translation.screenplay.changes import changes_between
from translation.screenplay.model import Kind, Screenplay


class Command(StetCommand):
    help = "Show which scenes differ between two drafts."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", type=Path)
        parser.add_argument("new", type=Path)
        parser.add_argument("--json", action="store_true", dest="as_json")
        self.add_reading_arguments(parser)

    def handle(self, *, old: Path, new: Path, as_json: bool, **options: Any) -> None:
        before, after = (self.read_script(path, options)[0] for path in (old, new))
        changes = changes_between(before.blocks, after.blocks)._asdict()
        if as_json:
            self.stdout.write(json.dumps(changes))
            return
        for how, positions in changes.items():
            headings = _headings(before if how == "removed" else after)
            for position in positions:
                self.stdout.write(f"{how:8}{position:4}  {headings[position]}")
        if not any(changes.values()):
            self.stdout.write("No scene differs.")


def _headings(script: Screenplay) -> list[str]:
    return [
        "(before the first heading)",
        *(b.text for b in script.blocks if b.kind is Kind.HEADING),
    ]
