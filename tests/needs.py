"""Things that a test needs from outside the repository."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.services import NotInstalled

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def missing(reason):
    """Skip on a developer's machine, but fail in CI, which must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def corpus(name):
    path = SHARED / "corpus" / name
    if not path.exists():
        missing(f"shared/corpus/{name} is not beside the repository")
    return path


@contextmanager
def running(service):
    try:
        with service:
            yield service
    except NotInstalled as error:
        missing(str(error))


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        missing(f"{names[0]} is not on PATH")
    return found
