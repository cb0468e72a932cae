"""How the lower layers tell open pages that something changed, without knowing of pages."""

from django.db import transaction
from django.dispatch import Signal

work_changed = Signal()
"""Sent with `work_id`, after the change is committed."""


def announce(work_id: int) -> None:
    transaction.on_commit(lambda: work_changed.send_robust(sender=None, work_id=work_id))
