"""A small file system in memory, which can be filled without harm to the machine."""

import errno
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Disk:
    """Mounting takes root on Linux. Without that it is a plain folder, which is never filled."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", str(path)]
        subprocess.run(mount, capture_output=True, check=False)

    @property
    def can_fill(self) -> bool:
        return self.path.is_mount()

    def close(self) -> None:
        if self.can_fill:
            subprocess.run(["umount", str(self.path)], check=True)

    @contextmanager
    def full(self) -> Iterator[None]:
        if not self.can_fill:
            raise RuntimeError("Only a file system of our own is filled.")
        filler = self.path / "filler"
        try:
            with filler.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        try:
            yield
        finally:
            filler.unlink()
