import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from studio.management.base import StetCommand
from studio.presenters.script_data import script_data
from translation.screenplay.model import Kind, Screenplay


class Command(StetCommand):
    help = "Show how a file is understood."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", dest="as_json")
        self.add_reading_arguments(parser)

    def handle(self, *, file: Path, as_json: bool, **options: Any) -> None:
        script, _ = self.read_script(file, options)
        if as_json:
            self.stdout.write(json.dumps(script_data(script), ensure_ascii=False))
        else:
            self.stdout.write("\n".join(_as_lines(script)))


def _as_lines(script: Screenplay) -> list[str]:
    lines = []
    for block in script.everything():
        label = block.label or f"{block.kind} {block.number}".strip()
        text = block.shown.replace("\n", "\n" + " " * 16)
        lines.append(
            f"{label:<15} {text}" + (f"  (unsure: {block.unsure})" if block.unsure else "")
        )
    return [
        *lines,
        "",
        f"Language: {script.language}. Scenes: {script.count(Kind.HEADING)}. "
        f"Speeches: {script.count(Kind.CHARACTER)}.",
        *(f"Removed {r.count} × {r.reason}: {r.text[:60]!r}" for r in script.removed),
        *(f"Check {c.name}, {c.status.replace('_', ' ')}: {c.message}" for c in script.checks),
        *(f"Warning: {warning}" for warning in script.warnings),
    ]
