"""A script as the JSON that `read` and the MCP server give."""

from dataclasses import asdict
from typing import Any

from studio.management.base import doubts
from translation.screenplay.model import Block, Kind, Screenplay, scene_indexes


def script_data(script: Screenplay) -> dict[str, Any]:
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
