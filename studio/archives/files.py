"""Archives on disk: private, and either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from django.db import OperationalError

from studio.archives.container import is_marked
from translation.errors import BadInput

PARTIAL = ".partial"


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file.")
        file = path.open("rb")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        yield file


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the path once it is all on the disk."""
    try:
        _check_replaceable(path)
        target = Path(os.path.realpath(path))  # `resolve` raises RuntimeError on a loop of links.
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, partial = mkstemp(PARTIAL, ".stet-", target.parent)
        try:
            with os.fdopen(handle, "w+b") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error
    except OperationalError as error:
        raise BadInput(f"Cannot write {path}: {error}. Nothing was changed.") from error


def _check_replaceable(path: Path) -> None:
    """A slip of the hand must not put an archive in the place of a script or the database."""
    if path.exists():
        with opened(path) as file:
            if path.stat().st_size and not is_marked(file):
                raise BadInput(f"{path} exists and is not a Stet archive. Choose another name.")
