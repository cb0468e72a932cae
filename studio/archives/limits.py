"""How large one work's archive may be. A backup of the studio has no such limits."""

from studio.archives.container import Archive
from translation.errors import BadInput
from translation.phrases import phrase

MAX_BYTES = 200 << 20
MAX_UNPACKED_BYTES = 1_000 << 20
MAX_ROWS = 1_000_000

TOO_LARGE = phrase(
    "A work’s archive is limited to {packed:,} MB, {unpacked:,} MB unpacked and {rows:,} rows. "
    "Move a larger work with a backup of its studio.",
    packed=MAX_BYTES >> 20,
    unpacked=MAX_UNPACKED_BYTES >> 20,
    rows=MAX_ROWS,
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(TOO_LARGE)


def check_contents(archive: Archive) -> None:
    rows = sum(archive.manifest.tables.values())
    if archive.unpacked_bytes > MAX_UNPACKED_BYTES or rows > MAX_ROWS:
        raise BadInput(TOO_LARGE)
