"""A worker is told to stop while its PostgreSQL is away."""

import subprocess
import sys

import pytest

from tests.needs import ROOT, running
from tests.processes import wait_until
from tests.services import Postgres, Redis
from tests.team.kit import LongCalls, Team

WAITING = "The database does not answer. Waiting up to"
WORKER = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "studio.settings"
django.setup()
from studio import cli, team_worker
team_worker.PATIENCE_SECONDS = int(sys.argv.pop())
cli.main()
"""


@pytest.fixture
def team(tmp_path, standin):
    with running(Postgres()) as postgres, running(Redis()) as redis:
        team = Team(tmp_path, postgres, redis, standin, limit=2)
        try:
            link = team.serve()[1]
            assert team.browser.sign_in(link)
            team.site = "/".join(link.split("/")[:3])
            yield team
        finally:
            team.end_all()


def worker_with(team, patience):
    log = team.folder / "log"
    with log.open("w") as output:
        command = [sys.executable, "-c", WORKER, "worker", str(patience)]
        team.started.append(
            subprocess.Popen(command, cwd=ROOT, env=team.environment, stderr=output)
        )
    wait_until(lambda: team.column("SELECT id FROM agents_presence WHERE slots > 0"))
    return team.started[-1], log


def stopped_with_a_reply_in_hand(team, patience):
    worker, log = worker_with(team, patience)
    with LongCalls(team.standin) as calls:
        team.browser.translate(team.browser.upload(team.site), "ko")
        wait_until(lambda: calls.held)
        team.postgres.stop()
        worker.terminate()
    return worker, log


def test_an_idle_worker_leaves_without_waiting_for_the_database(team):
    worker, log = worker_with(team, patience=600)

    team.postgres.stop()
    worker.terminate()

    assert worker.wait(9) == 0  # Even one wait for a connection would take longer.
    assert WAITING not in log.read_text()


def test_a_paid_reply_is_stored_if_the_database_comes_back(team):
    worker, log = stopped_with_a_reply_in_hand(team, patience=600)
    wait_until(lambda: WAITING in log.read_text())

    team.postgres.start()

    assert worker.wait(60) == 0
    answered = "SELECT role FROM agents_call c JOIN agents_response r ON r.call_id = c.id"
    assert "translator" in team.column(answered)


def test_the_wait_for_the_database_has_an_end(team):
    worker, log = stopped_with_a_reply_in_hand(team, patience=1)

    assert worker.wait(60) == 1
    assert "Gave up waiting." in log.read_text()
