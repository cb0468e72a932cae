"""A step that fails by Stet's own fault, and one that fails only because its work is gone."""

import pytest

from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from agents.pipeline.steps import names
from tests.studio_kit import drain
from translation.models import Work


@pytest.mark.parametrize("deleted", [False, True])
def test_a_failure_is_logged_unless_the_work_was_deleted_under_the_step(
    work, standin, monkeypatch, caplog, deleted
):
    def fail(*_):
        if deleted:
            Work.objects.get(pk=work.pk).delete()
        raise KeyError

    monkeypatch.setattr(names, "in_pieces", fail)
    run = start_translation(work, "ko", Order(profile="quick", unattended=True))
    drain()

    assert ("KeyError" in caplog.text, Work.objects.exists()) == (not deleted, not deleted)
    if not deleted:
        run.refresh_from_db()
        assert (run.status, "KeyError" in run.message) == ("paused", True)
