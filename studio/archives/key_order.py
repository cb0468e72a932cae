"""PostgreSQL sorts the keys of JSON, and two kinds of stored digest depend on their order.

Left alone, a studio that moved there would show its gates and audits as out of date.
"""

from collections.abc import Iterator
from typing import Any

from django.db import transaction

from agents.models import Step
from review.models import Audit, Screening
from studio.archives.references import change_at
from studio.archives.tables import Table
from translation.models import Contract, Draft, Examination, Rule, Translation, Version
from translation.services.contracts import story_of
from translation.services.standards import Standards

_DIGESTS: dict[Table, str] = {
    Examination: "standards",
    Audit: "basis",
    Version: "bases.*",
    Screening: "data.bases.*",
    Step: "result.bases.*",
}


@transaction.atomic
def sort_as_postgresql() -> None:
    """In a scratch database, where the order is still known. What was current stays current."""
    before = list(_current_digests())
    for table in (Rule, Contract):
        for pk, data in list(table._base_manager.values_list("pk", "data")):
            table._base_manager.filter(pk=pk).update(data=_sorted(data))
    after = dict(zip(before, _current_digests(), strict=True))
    for holder, path in _DIGESTS.items():
        steps = path.split(".")
        for row in list(holder._base_manager.values("pk", steps[0])):
            rows = holder._base_manager.filter(pk=row.pop("pk"))
            rows.update(**change_at(row, steps, lambda digest: after.get(digest, digest)))


def _current_digests() -> Iterator[str]:
    for translation in Translation.objects.all():
        yield Standards.of(translation).digest
    for story in map(story_of, Draft.objects.order_by("id")):
        yield from map(story.basis, story.scenes)


def _sorted(value: Any) -> Any:
    """Shorter keys first, and then by their bytes."""
    if isinstance(value, dict):
        names = sorted(value, key=lambda name: (len(name.encode()), name.encode()))
        return {name: _sorted(value[name]) for name in names}
    return list(map(_sorted, value)) if isinstance(value, list) else value
