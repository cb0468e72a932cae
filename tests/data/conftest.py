import shutil

import pytest

from studio.archives.backups import automatic_folder
from tests.data import kit
from tests.pages.conftest import visit  # noqa: F401
from translation.models import Work


@pytest.fixture(autouse=True)
def no_earlier_backups():
    yield
    shutil.rmtree(automatic_folder(), ignore_errors=True)


@pytest.fixture
def production(db):
    """The first of the two works in the studio's fixture. The second has learnt from it."""
    kit.restore(kit.current(kit.STUDIO))
    return Work.objects.get(title=kit.TITLE)
