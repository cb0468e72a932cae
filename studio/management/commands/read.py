import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from studio.management.base import StetCommand, doubts
from translation.screenplay.model import Block, Kind, Screenplay, scene_indexes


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
            self.stdout.write(json.dumps(_as_data(script), ensure_ascii=False))
        else:
            self.stdout.write("\n".join(_as_lines(script)))


def _as_data(script: Screenplay) -> dict[str, Any]:
    return {
        "language": script.language,
        "title": script.title,
        "warnings": doubts(script),
        "title_page": [{"label": block.label, "text": block.text} for block in script.title_page],
        "removed": [asdict(removed) for removed in script.removed],
        "checks": [asdict(check) for check in script.checks],
        "blocks": list(map(_block_data, script.blocks, scene_indexes(script.blocks))),
    }


def _block_data(block: Block, scene: int) -> dict[str, Any]:
    data = {"id": str(block.key), "kind": block.kind, "text": block.text, "scene": scene}
    if block.kind is Kind.HEADING:
        data["number"] = block.number or None
    if block.kind is Kind.CHARACTER:
        data |= {"extension": ", ".join(block.extensions) or None, "dual": block.dual}
    if block.spans:
        data["emphasis"] = [span._asdict() for span in block.spans]
    if block.unsure:
        data["unsure"] = block.unsure
    return {**data, "revised": block.revised}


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
