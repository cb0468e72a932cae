"""Where rows' ids are kept inside JSON, so that an import can give them their new ones.

A path is names and positions joined by dots. `*` is every item or value, and `#` is every key of
an object. Block keys are a work's own, and stay as they are.
"""

from collections.abc import Callable, Sequence
from typing import Any

from studio.archives.container import Row

_CONTRACT, _LOCK = "translation.contract", "translation.lock"
_NOTE, _PROBE = "review.note", "review.probe"

IN_ROWS = {
    "translation.upload": {"pairing.draft": "translation.draft"},
    "review.screening": {
        "data.readers.*.answers.#": _PROBE,
        "data.graded.*.probe": _PROBE,
    },
    "agents.result": {
        "figures.sides.first.version": "translation.version",
        "figures.sides.second.version": "translation.version",
    },
    "agents.step": {
        "inputs.evaluation": "agents.evaluation",
        "inputs.as_of": _CONTRACT,
        "inputs.standards.terms.*.id": _LOCK,
        "inputs.background.as_of": _CONTRACT,
        "inputs.background.answers.*.0": "translation.query",
        "result.as_of": _CONTRACT,
        "result.answered.*": "translation.query",
    },
}

_ANSWERED = {
    "result.answers.#": _NOTE,
    # A reply that is stuck, and one that a person has put right.
    "result.reply.answers.*.note": _NOTE,
    "inputs.settled.*.reply.answers.*.note": _NOTE,
}
IN_STEPS = {
    "glossary": {"inputs.inherits": "translation.glossary"},
    "culture": {"inputs.inherits": "translation.draft"},
    "explain": {"inputs.locks.*.id": _LOCK},
    "revise": {"inputs.notes.*.id": _NOTE, "inputs.trial": "agents.step", **_ANSWERED},
    "trial": {"inputs.case.notes.*.id": _NOTE},
    "arbitrate": {"inputs.objections.*": "review.objection", "inputs.authorities.#": _LOCK},
    "audience": {"result.reader.answers.#": _PROBE},
    "grade": {"result.graded.*.probe": _PROBE},
    "leak_grade": {"result.hits.#": "agents.step"},
    "alternatives": {"inputs.version": "translation.version", "inputs.packet.locks.*.id": _LOCK},
    "interpreter": {
        "inputs.packet.replies.#": "review.noteevent",
        "result.replies.*.id": "review.noteevent",
    },
}
"""What only one kind of step keeps."""


def renumber(label: str, row: Row, new_id: Callable[[str, int], int]) -> None:
    of_kind = IN_STEPS.get(str(row.get("kind")), {}) if label == "agents.step" else {}
    for path, table in (IN_ROWS.get(label, {}) | of_kind).items():

        def changed(old: Any, table: str = table) -> Any:
            """A model's reply and an object's keys have their ids as text."""
            is_id = str(old).isdecimal() and len(str(old)) < 20
            return type(old)(new_id(table, int(old))) if is_id else old

        change_at(row, path.split("."), changed)


def change_at(value: Any, path: Sequence[str], change: Callable[[Any], Any]) -> Any:
    """Change, in place, whatever is at the end of a path. What lacks the path is left alone."""
    if not path:
        return change(value)
    step, *rest = path
    if isinstance(value, list):
        for index, item in enumerate(value):
            if step in ("*", str(index)):
                value[index] = change_at(item, rest, change)
    elif isinstance(value, dict) and step == "#":
        return {change(key): item for key, item in value.items()}
    elif isinstance(value, dict):
        for name in value.keys() if step == "*" else value.keys() & {step}:
            value[name] = change_at(value[name], rest, change)
    return value
