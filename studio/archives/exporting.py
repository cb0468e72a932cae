"""One work as an archive, with nothing of other works and nothing that signs anyone in."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any

from agents.models import Step
from studio.archives import container, limits, schema, tables
from studio.archives.container import Archive, Row
from studio.archives.references import change_at
from studio.archives.rules import PATHS_TO_WORK, PEOPLE, STUDIO_ONLY
from translation.errors import Conflict
from translation.models import Person, Work
from translation.phrases import phrase

WITHHELD = "(a precedent of another work)"

_DRAWN_FROM_OTHERS = ("inputs.precedents", "inputs.background.precedents", "result.precedents")
"""Where a step keeps other works' glossaries and lessons."""
_MAY_QUOTE_LESSONS = ("agents.step", "agents.call", "agents.seal")
_OF_THIS_MACHINE: dict[str, Row] = {
    "agents.run": {"out_dir": "", "reserved_until": None},
    "agents.evaluation": {"command": ""},
}


def export_work(work: Work, file: IO[bytes]) -> None:
    """`file` is read back too, so that nothing is handed out which an import would refuse."""
    with tables.snapshot():
        if not Work.objects.filter(pk=work.pk).exists():
            raise Conflict(phrase("This work has been deleted."))
        people: set[int] = set()
        rows: dict[str, Iterable[Row]] = {
            **{label: _rows(label, work, people) for label in PATHS_TO_WORK},
            # Last, when the other tables have said who they are.
            PEOPLE: _names(people),
            **dict.fromkeys(sorted(STUDIO_ONLY), ()),
        }
        container.write(file, "work", schema.applied(), rows)
    limits.check_size(file.tell())
    limits.check_contents(Archive(file))


def _rows(label: str, work: Work, people: set[int]) -> Iterator[Row]:
    table = schema.todays_tables()[label]
    ours = table._base_manager.filter(**dict.fromkeys(PATHS_TO_WORK[label], work.pk))
    naming = [f.attname for f in table._meta.concrete_fields if f.related_model is Person]
    lessons = _lessons_told(work) if label in _MAY_QUOTE_LESSONS else []
    for row in tables.read(ours):
        people.update(row[name] for name in naming if row[name])
        for path in _DRAWN_FROM_OTHERS if label == "agents.step" else ():
            change_at(row, path.split("."), lambda drawn: [])
        row.update(_OF_THIS_MACHINE.get(label, {}))
        yield _without(lessons, row) if lessons else row


def _lessons_told(work: Work) -> list[str]:
    """The longest first, since one may hold another."""
    steps = Step.objects.filter(run__translation__work=work)
    pinned = steps.values_list("inputs__background__precedents", flat=True)
    return sorted({text for told in pinned for _, text in told or () if text}, key=len)[::-1]


def _without(lessons: list[str], value: Any) -> Any:
    within = partial(_without, lessons)
    if isinstance(value, dict):
        return {name: within(item) for name, item in value.items()}
    if isinstance(value, list):
        return [within(item) for item in value]
    for lesson in lessons if isinstance(value, str) else ():
        value = value.replace(lesson, WITHHELD)
    return value


def _names(people: set[int]) -> Iterator[Row]:
    """Whole rows, so that later migrations can read them, but blank apart from the name."""
    fields = Person._meta.concrete_fields
    blank = {field.attname: field.get_default() for field in fields}
    for row in tables.read(Person.objects.filter(pk__in=people)):
        kept = {name: row[name] for name in ("id", "name", "is_superuser", "date_joined")}
        yield blank | kept | {"username": f"person-{row['id']}", "password": "!"}
