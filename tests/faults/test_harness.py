"""A short run of the fault harness in each set-up, and proof that each of its checks can fail."""

import tempfile
import time
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.faults.browser import Browser, Network
from benchmarks.faults.checks import CHECKS
from benchmarks.faults.records import Records
from benchmarks.faults.rig import Process, Rig, within
from benchmarks.faults.trial import trial
from tests.needs import missing
from tests.services import NotInstalled


def problems(evidence):
    return {name: found for name, check in CHECKS.items() if (found := check(evidence).problems)}


def one_of_each(stack, team):
    # PostgreSQL runs as another user, who could not enter pytest's own folders.
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    return stack.enter_context(trial(folder, team=team, seed=1, faults=None, works=2, pace=0.2))


@pytest.fixture(scope="module")
def default():
    with ExitStack() as stack:
        yield one_of_each(stack, team=False)


def test_the_default_set_up_survives_one_fault_of_each_kind(default):
    assert len(default.hits) >= 9
    assert problems(default.evidence) == {}
    assert all(check(default.evidence).examined for check in CHECKS.values())


def test_the_team_set_up_survives_one_fault_of_each_kind():
    with ExitStack() as stack:
        try:
            outcome = one_of_each(stack, team=True)
        except NotInstalled as error:
            missing(str(error))

        assert {"kill the server", "kill a worker", "restart Redis"} <= set(outcome.hits)
        assert problems(outcome.evidence) == {}
        assert all(check(outcome.evidence).examined for check in CHECKS.values())


@pytest.fixture
def evidence(default, tmp_path):
    """A copy that can be spoiled."""
    seen, copy = default.evidence, tmp_path / "copy.sqlite3"
    seen.records.rows(f"VACUUM INTO '{copy}'")
    own = {name: deepcopy(getattr(seen, name)) for name in ("took", "ledger")}
    return replace(seen, records=Records(copy), network=Network(0), **own)


def doubled(table, where, **changed):
    def spoil(records):
        columns = [row[1] for row in records.rows(f"PRAGMA table_info({table})")][1:]
        values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
        records.rows(f"INSERT INTO {table} SELECT id + 100000, {values} FROM {table} WHERE {where}")

    return spoil


def sql(statement):
    return lambda records: records.rows(statement)


DOUBLED_NOTES = [
    doubled("review_note", "true"),
    doubled("review_anchor", "true", note_id="note_id + 100000"),
]
DAMAGE = {
    "a finished section is undone": (
        "sections",
        sql("UPDATE agents_step SET status = 'ready' WHERE kind = 'translate' AND section = 2"),
    ),
    "a line is not assembled": ("sections", sql("DELETE FROM translation_entry WHERE key = 4")),
    "a line is assembled twice": (
        "sections",
        doubled("translation_entry", "kind = 'dialogue'", key='"key" + 100000'),
    ),
    "a note is lost": ("notes", sql("DELETE FROM review_note WHERE person_id IS NOT NULL")),
    "a note is doubled": ("notes", *DOUBLED_NOTES),
    "a model's note is doubled": ("models' notes", *DOUBLED_NOTES),
    "a reply is lost": ("replies", sql("DELETE FROM review_noteevent")),
    "a reply is doubled": ("replies", doubled("review_noteevent", "true")),
    "an edit is lost": (
        "edits",
        sql("UPDATE translation_edit SET undone = true"),
        sql("DELETE FROM translation_entry WHERE by_person"),
    ),
    "an edit is doubled": (
        "edits",
        doubled("translation_edit", "true"),
        sql("UPDATE translation_entry SET text = text || text"),
    ),
    "an approval is lost": ("approvals", sql("DELETE FROM translation_approval")),
    "an approval is doubled": ("approvals", doubled("translation_decision", "true")),
    "a paid reply is dropped": ("payments", sql("DELETE FROM agents_response")),
    "a rerun asks in other words": (
        "payments",
        doubled("agents_call", "true", digest="'other' || id"),
        doubled("agents_response", "true", call_id="call_id + 100000"),
    ),
    "a run never ends": ("runs", sql("UPDATE agents_run SET status = 'active' WHERE id = 1")),
    "a run is begun twice": ("runs", doubled("translation_version", "true", number="number + 999")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_to_the_database_is_found(evidence, damage):
    check, *steps = DAMAGE[damage]

    for step in steps:
        step(evidence.records)

    assert CHECKS[check](evidence).problems


def test_asking_again_for_a_stored_reply_is_found_even_in_a_process_that_was_killed(evidence):
    again = replace(evidence.ledger[0], serial=10**6, at=time.time(), key="killed")
    evidence.ledger.append(again)

    found = CHECKS["payments"](replace(evidence, kills={**evidence.kills, "killed": again.at}))

    assert found.problems == ["Request 1000000 came when no call of its kind was open."]


def test_a_bare_error_is_found(evidence, standin):
    network = Network(standin.server_port)

    Browser(network, "nobody").read("/no-such-page/")

    assert CHECKS["answers"](replace(evidence, network=network)).problems == [
        "GET /no-such-page/ was answered with 404."
    ]


def test_a_process_that_ended_by_itself_is_found(evidence, tmp_path):
    with ExitStack() as stack:
        rig = Rig(stack, tmp_path, "", team=False)
        rig.processes.append(worker := Process(rig, "worker"))  # It has no Redis, and gives up.
        assert within(60, lambda: worker.exit_code)

    found = CHECKS["processes"](replace(evidence, deaths=rig.deaths))

    assert found.problems == ["`worker` ended by itself with 2."]


def test_a_pause_whose_page_does_not_say_why_is_found(evidence):
    run, cause, page = evidence.took.pauses[0]
    evidence.took.pauses.append((run, cause, page.replace(cause, "")))

    assert len(CHECKS["pauses"](evidence).problems) == 1
