"""Reading a screenplay from any supported file."""

from importlib import import_module
from pathlib import Path, PurePath

from translation.errors import BadInput
from translation.languages import ENGLISH, detect_language, get_language
from translation.screenplay.model import Kind, Screenplay

MAX_BYTES = 50 * 1024 * 1024

# Modules are named, not imported, so that reading one format never pays for another's library.
READERS = {
    ".fountain": "translation.formats.fountain.reader",
    ".spmd": "translation.formats.fountain.reader",
    ".txt": "translation.formats.fountain.reader",
    ".fdx": "translation.formats.fdx.reader",
}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(f"The file is larger than the limit of {MAX_BYTES >> 20} MB.")


def file_bytes(path: Path) -> bytes:
    """A user's file, or an error that says why it cannot be had."""
    try:
        check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error


def read_screenplay(data: bytes, name: str, *, language: str = "") -> Screenplay:
    """Read a file by its name's suffix. `language` overrides detection."""
    check_size(len(data))
    suffix = PurePath(name).suffix.lower()
    if suffix not in READERS:
        raise BadInput(f"Cannot read “{name}”. The readable types are {', '.join(READERS)}.")
    script: Screenplay = import_module(READERS[suffix]).read(data)
    if not any(block.text for block in script.blocks):
        raise BadInput(f"“{name}” is empty: it has no screenplay text.")

    script.assign_keys()
    text = "\n".join(block.text for block in script.blocks)
    found = get_language(language) if language else detect_language(text)
    script.language = (found or ENGLISH).code
    if not found:
        script.warnings.append("The language is unclear, so English is assumed. Set it if not.")
    if not script.count(Kind.HEADING):
        script.warnings.append("No scene headings were found.")
    if not script.count(Kind.CHARACTER):
        script.warnings.append("No speeches were found.")
    return script
