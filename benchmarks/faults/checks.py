"""What must hold after the faults. Each check says how much it examined, and what it found."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .browser import Network
from .model import Asked, fingerprint
from .people import Acknowledged
from .records import Records, decoded, moment

WRITING = "('translate', 'polish', 'revise')"
IN_FLIGHT_SECONDS = 5
"""From a request's arrival until its reply is stored, with room for a busy machine."""


@dataclass
class Evidence:
    """All that was seen from outside while the studio worked."""

    records: Records
    took: Acknowledged
    ledger: list[Asked]
    kills: dict[str, float]
    full_disks: list[tuple[float, float]]
    network: Network
    deaths: list[str]
    sections: dict[int, Any] = field(default_factory=dict)
    """By step, each section as it was first seen finished."""

    def look_at_sections(self) -> None:
        self.sections = finished_sections(self.records) | self.sections


class Result(NamedTuple):
    examined: int
    problems: list[str]


def finished_sections(records: Records) -> dict[int, Any]:
    query = f"SELECT id, result FROM agents_step WHERE status = 'done' AND kind IN {WRITING}"
    return {step: decoded(result) for step, result in records.rows(query)}


def sections(seen: Evidence) -> Result:
    """A finished section stays as it was, and a new translation holds its words once."""
    now = finished_sections(seen.records)
    problems = [
        f"Step {s} lost its section." for s, was in seen.sections.items() if now.get(s) != was
    ]
    translations = seen.records.rows(
        "SELECT id, draft_id FROM translation_version WHERE origin = 'machine' "
        "AND frozen_at IS NOT NULL"
    )
    for version, draft in translations:
        steps = seen.records.column(
            "SELECT s.id FROM agents_step s JOIN agents_run r ON r.id = s.run_id "
            f"WHERE r.version_id = {version} AND kind IN {WRITING} ORDER BY s.id"
        )
        written = {
            int(key): block["text"].replace("*", "")
            for step in steps
            for key, block in seen.sections.get(step, {"blocks": {}})["blocks"].items()
        }
        spoken = "kind IN ('dialogue', 'action') ORDER BY position"
        keys = seen.records.column(
            f"SELECT key FROM translation_block WHERE draft_id = {draft} AND {spoken}"
        )
        entries = seen.records.rows(
            f"SELECT key, text FROM translation_entry WHERE version_id = {version} AND {spoken}"
        )
        if entries != [(key, written.get(key)) for key in keys]:
            problems.append(f"Version {version} is not what its sections said.")
    return Result(len(seen.sections), problems)


def _once_each(what: str, marks: list[str], stored: Iterable[str]) -> Result:
    counts = Counter(stored)
    wrong = (mark for mark in marks if counts[mark] != 1)
    return Result(
        len(marks), [f"The {what} {mark} is there {counts[mark]} times." for mark in wrong]
    )


def notes(seen: Evidence) -> Result:
    query = (
        "SELECT comment FROM review_note n "
        "JOIN review_anchor a ON a.note_id = n.id AND a.version_id = n.version_id"
    )
    return _once_each("note", seen.took.notes, seen.records.column(query))


def replies(seen: Evidence) -> Result:
    stored = seen.records.column("SELECT text FROM review_noteevent")
    return _once_each("reply", seen.took.replies, stored)


def models_notes(seen: Evidence) -> Result:
    """A step that ran twice would leave its notes twice."""
    groups = seen.records.rows(
        "SELECT min(n.id), count(*) FROM review_note n "
        "JOIN review_anchor a ON a.note_id = n.id AND a.version_id = n.version_id "
        "WHERE person_id IS NULL GROUP BY n.version_id, author_name, quote, comment, start_key"
    )
    return Result(len(groups), [f"Note {note} is there {n} times." for note, n in groups if n > 1])


def edits(seen: Evidence) -> Result:
    """An edit is in a working copy, or was saved in a version. No line has it twice."""
    lines = seen.records.rows(
        "SELECT v.id, v.parent_id, v.origin, e.text FROM translation_entry e "
        "JOIN translation_version v ON v.id = e.version_id"
    )
    unsaved = [
        json.dumps([change[1] for change in decoded(changes).values()], ensure_ascii=False)
        for changes in seen.records.column("SELECT changes FROM translation_edit WHERE NOT undone")
    ]
    problems = []
    for mark in seen.took.edits:
        holders = [line for line in lines if mark in line[3]]
        versions = {version for version, *_ in holders}
        saves = sum(origin == "edit" and parent not in versions for _, parent, origin, _ in holders)
        if not saves and not any(mark in each for each in unsaved):
            problems.append(f"The edit {mark} is lost.")
        if len(holders) > len(versions) or any(text.count(mark) > 1 for *_, text in holders):
            problems.append(f"The edit {mark} is doubled.")
    repeated = seen.records.column(
        "SELECT sitting FROM translation_edit WHERE sitting != '' "
        "GROUP BY sitting HAVING count(*) > 1"
    )
    return Result(len(seen.took.edits), problems + [f"{s} is recorded twice." for s in repeated])


def approvals(seen: Evidence) -> Result:
    remarks = seen.records.column("SELECT remark FROM translation_approval")
    problems = _once_each("approval", seen.took.approvals, remarks).problems
    approved = seen.records.column(
        "SELECT id FROM agents_run WHERE pilot_approved_by_id IS NOT NULL"
    )
    problems += [f"Run {run} lost its approval." for run in seen.took.pilots if run not in approved]
    decisions = seen.records.rows(
        "SELECT text, count(*) FROM translation_decision WHERE text LIKE 'Approved v%' "
        "OR text LIKE 'Approved the pilot%' GROUP BY translation_id, text"
    )
    problems += [f"“{text}” is recorded {n} times." for text, n in decisions if n > 1]
    return Result(len(seen.took.approvals) + len(seen.took.pilots), problems)


def payments(seen: Evidence) -> Result:
    """Nothing is asked for once it is stored, and only a kill loses a complete reply."""
    calls = seen.records.rows(
        "SELECT role, system, prompt, c.created_at, r.created_at, input_tokens "
        "FROM agents_call c LEFT JOIN agents_response r ON r.call_id = c.id"
    )
    open_during = defaultdict(list)
    for role, system, prompt, begun, stored, _ in calls:
        span = moment(begun), moment(stored) if stored else float("inf")
        open_during[fingerprint(role, system, prompt)].append(span)
    kept = {serial for *_, serial in calls}
    problems = []
    for asked in seen.ledger:
        if not any(begun <= asked.at <= end for begun, end in open_during[asked.fingerprint]):
            problems.append(f"Request {asked.serial} came when no call of its kind was open.")
        elif asked.whole and asked.serial not in kept and not _died_in_flight(asked, seen):
            problems.append(f"The reply to request {asked.serial} was paid for and dropped.")
    # A rerun that worded its request anew would get past both of those.
    reworded = seen.records.column(
        "SELECT step_id FROM agents_call c JOIN agents_response r ON r.call_id = c.id "
        "WHERE role IN ('translator', 'polisher', 'reviser', 'cold_reviewer') "
        "GROUP BY step_id, role, attempt HAVING count(*) > 1"
    )
    problems += [f"Step {step} paid for two wordings of one call." for step in reworded]
    return Result(len(seen.ledger), problems)


def _died_in_flight(asked: Asked, seen: Evidence) -> bool:
    safe = asked.at + IN_FLIGHT_SECONDS
    for began, ended in seen.full_disks:
        if began <= safe and ended >= asked.at:
            safe = max(safe, ended + IN_FLIGHT_SECONDS)
    return seen.kills.get(asked.key, float("inf")) <= safe


def runs(seen: Evidence) -> Result:
    """Each run that was asked for began once. All have finished, the paused ones when resumed."""
    asked = seen.records.column(
        "SELECT CASE WHEN origin = 'machine' THEN purpose ELSE instruction END "
        "FROM translation_version v JOIN translation_seat s ON s.id = v.seat_id"
    )
    states = seen.records.rows("SELECT id, status FROM agents_run")
    unfinished = [f"Run {run} is {status}." for run, status in states if status != "finished"]
    return Result(len(states), _once_each("run", seen.took.runs, asked).problems + unfinished)


def pauses(seen: Evidence) -> Result:
    """A pause names the fault on its page. "Stet failed" does not."""
    unexplained = [
        f"Run {run} paused without showing a cause: {cause!r}"
        for run, cause, page in seen.took.pauses
        if not cause or cause not in page or "Stet failed" in cause
    ]
    return Result(len(seen.took.pauses), unexplained)


def answers(seen: Evidence) -> Result:
    """No page or form is answered with a bare error."""
    return Result(seen.network.answers.total(), seen.network.failures)


def processes(seen: Evidence) -> Result:
    """None ends unless it is killed. Each is looked at before a kill, and at the end."""
    return Result(len({asked.key for asked in seen.ledger} | seen.kills.keys()), seen.deaths)


CHECKS: dict[str, Callable[[Evidence], Result]] = {
    check.__name__.replace("models_", "models' "): check
    for check in (
        *(sections, notes, replies, models_notes, edits, approvals),
        *(payments, runs, pauses, answers, processes),
    )
}
