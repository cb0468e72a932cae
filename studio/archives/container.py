"""The archive file: a ZIP with a manifest, and a line of JSON for each row of each table."""

import json
import lzma
import zlib
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.utils import timezone
from pydantic import BaseModel, NonNegativeInt

from translation.errors import BadInput
from translation.phrases import phrase

FORMAT = 1
MAX_ROW_BYTES = 256 << 20
MAX_MANIFEST_BYTES = 1 << 20

Row = dict[str, Any]
Kind = Literal["studio", "work"]

_MARK = "stet-archive"
"""The first member. Its name is at a fixed place, so a file with no end is still known as ours."""
_MARK_AT = 30
_UNREADABLE = (
    BadZipFile,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
    lzma.LZMAError,
    zlib.error,
)

MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)
"""What the studio's own code raises on rows that it could not have written."""

NEWER = phrase("This archive is from a newer release of Stet. Upgrade Stet to open it.")


class Damaged(BadInput):
    def __init__(self, part: object) -> None:
        super().__init__(
            phrase("The archive is damaged, at “{part}”. Use another copy.", part=part)
        )


class Manifest(BaseModel):
    format: int = FORMAT
    kind: Kind
    created_at: datetime
    migrations: list[str]
    tables: dict[str, NonNegativeInt]
    """How many rows each has."""


def write(
    file: IO[bytes],
    kind: Kind,
    migrations: Iterable[str],
    tables: Mapping[str, Iterable[Row]],
    as_of: datetime | None = None,
) -> Manifest:
    manifest = Manifest(
        kind=kind,
        created_at=as_of or timezone.now(),
        migrations=sorted(migrations),
        tables=dict.fromkeys(tables, 0),
    )
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(ZipInfo(_MARK), "")
        for label, rows in tables.items():
            with (
                zipped.open(_member(label), "w", force_zip64=True) as member,
                closing(_each(rows)) as stream,
            ):
                for row in stream:
                    line = json.dumps(row, ensure_ascii=False, separators=(",", ":"))
                    # A lone surrogate comes out as JSON's own escape for it.
                    member.write(line.encode(errors="backslashreplace") + b"\n")
                    manifest.tables[label] += 1
        zipped.writestr("manifest.json", manifest.model_dump_json(indent=1))
    return manifest


def _each(rows: Iterable[Row]) -> Generator[Row]:
    """Closing this closes the rows' cursor, which after a failure must not outlive its snapshot."""
    yield from rows


def is_marked(file: IO[bytes]) -> bool:
    file.seek(_MARK_AT)
    return file.read(len(_MARK)) == _MARK.encode()


class Archive:
    """An open archive. Rows are read as they are asked for, so no size strains the memory."""

    def __init__(self, file: IO[bytes]) -> None:
        not_ours = BadInput(phrase("This file is not a Stet archive."))
        try:
            self._zipped = ZipFile(file)
        except _UNREADABLE as error:
            cut = phrase("The archive is cut short: its end is missing. Copy it again.")
            raise (BadInput(cut) if is_marked(file) else not_ours) from error
        if _MARK not in self._zipped.namelist():
            # What is left of a cut archive can end in a ZIP that was stored inside it.
            raise Damaged(_MARK) if is_marked(file) else not_ours
        with self._reading("manifest.json") as member:
            stated = json.loads(member.read(MAX_MANIFEST_BYTES))
            # Asked first, because a later format may have another manifest.
            if stated["format"] > FORMAT:
                raise BadInput(NEWER)
            self.manifest = Manifest.model_validate(stated)

    @property
    def unpacked_bytes(self) -> int:
        """As stated. The ZIP reader gives out no more than that."""
        return sum(member.file_size for member in self._zipped.infolist())

    def rows(self, label: str) -> Iterator[Row]:
        count = 0
        with self._reading(_member(label)) as member:
            while line := member.readline(MAX_ROW_BYTES):
                row = json.loads(line)
                if not isinstance(row, dict):
                    raise Damaged(label)
                count += 1
                yield row
        if count != self.manifest.tables.get(label):
            raise Damaged(label)

    @contextmanager
    def _reading(self, name: str) -> Iterator[IO[bytes]]:
        try:
            with self._zipped.open(name) as member:
                yield member
        except _UNREADABLE as error:
            raise Damaged(name) from error


def _member(label: str) -> str:
    return f"rows/{label}.jsonl"
