"""How the lower layers tell open pages that something changed, without knowing of pages."""

from django.db import transaction
from django.dispatch import Signal

work_changed = Signal()
"""Sent with `work_id` and `within`, after the change is committed."""


def announce(work_id: int, within: int | None = None) -> None:
    """`within` is a translation's id, if those who read the work's others need not be told."""
    transaction.on_commit(lambda: work_changed.send_robust(None, work_id=work_id, within=within))
