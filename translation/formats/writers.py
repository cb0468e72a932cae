"""Writing a screenplay in any supported format."""

from dataclasses import dataclass
from importlib import import_module

from translation.errors import BadInput
from translation.screenplay.model import Screenplay


@dataclass(frozen=True)
class Format:
    name: str
    media_type: str
    module: str
    """Named, not imported, so that writing one format never pays for another's library."""


WRITERS = {
    ".fountain": Format(
        "Fountain", "text/plain; charset=utf-8", "translation.formats.fountain.writer"
    ),
}


def get_format(suffix: str) -> Format:
    if suffix.lower() not in WRITERS:
        raise BadInput(f"Cannot write “{suffix}” files. Choose from {', '.join(WRITERS)}.")
    return WRITERS[suffix.lower()]


def write_screenplay(script: Screenplay, suffix: str) -> bytes:
    data: bytes = import_module(get_format(suffix).module).write(script)
    return data
