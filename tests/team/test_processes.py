"""Two web processes and two workers, on a real PostgreSQL and Redis."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import redis

from tests.needs import running
from tests.processes import wait_until
from tests.services import Redis
from tests.standin import StandIn
from tests.studio_kit import SCRIPT
from tests.team.kit import LongCalls, Team

LIMIT, SLOTS = 4, 2


@pytest.fixture(scope="module")
def team(tmp_path_factory, postgres):
    """All four start at once, on an empty database."""
    with running(Redis()) as broker, ThreadPoolExecutor() as pool:
        standin = StandIn().start()
        team = Team(tmp_path_factory.mktemp("team"), postgres, broker, standin, LIMIT)
        try:
            team.workers = [team.marked_worker(mark, SLOTS) for mark in ("first", "second")]
            links = [link for _, link in pool.map(team.serve, (0, 0))]
            team.sites = [re.match("http://[^/]+", link)[0] for link in links]
            # A new link ends the one before it.
            assert any(map(team.browser.sign_in, links))
            wait_until(lambda: len(team.column("SELECT id FROM agents_presence")) == 4)
            yield team
        finally:
            team.end_all()
            standin.stop()


def test_processes_that_start_together_make_one_studio(team):
    assert [process.poll() for process in team.started] == [None] * 4
    assert team.column("SELECT count(*) FROM translation_person") == [1]
    assert team.column("SELECT count(*) - count(DISTINCT (app, name)) FROM django_migrations") == [
        0
    ]
    for site in team.sites:
        assert "Workers: 2. Slots: 4." in team.browser.client.get(f"{site}/health/").text
        assert team.health(site).json() == {"ok": True, "missing": []}


def test_every_thread_of_a_worker_has_a_lower_priority_than_the_pages(team):
    threads = (thread for each in team.workers for thread in psutil.Process(each.pid).threads())
    workers = {os.getpriority(os.PRIO_PROCESS, thread.id) for thread in threads}
    pages = {psutil.Process(each.pid).nice() for each in team.started if each not in team.workers}
    assert min(workers) > max(pages)


def test_the_limit_holds_across_workers_and_a_revision_overtakes_long_runs(team):
    browser, (one, other) = team.browser, team.sites
    work = browser.upload(one)
    browser.translate(work, "ko")
    team.wait_for_runs()
    (version,) = team.column("SELECT max(id) FROM translation_version")
    team.standin.seen.clear()

    with LongCalls(team.standin) as calls:
        for work in [browser.upload(site) for site in (one, other, one)]:
            for language in ("ko", "vi"):
                browser.translate(work, language)
        wait_until(lambda: len(calls.held) >= LIMIT - 1)
        revision = browser.post(f"{other}/versions/{version}/revise/").split("/")[-2]
        done = f"SELECT status FROM agents_step WHERE run_id = {revision} AND kind = 'assemble'"
        wait_until(lambda: team.column(done) == ["done"])

        assert team.standin.requests("reviser")
        assert len(calls.held) == LIMIT - 1
        assert {seen.key for seen in calls.held} == {"first", "second"}
        assert "ready" in team.column("SELECT status FROM agents_step")

    team.wait_for_runs()
    assert len(team.standin.requests("translator")) == 6
    assert set(team.column("SELECT gaps FROM translation_version")) == {0}


def test_a_restart_of_redis_repeats_no_call_and_open_pages_still_hear(team):
    browser, (one, other) = team.browser, team.sites
    work = browser.upload(one)
    team.standin.seen.clear()

    with browser.socket(other, work.split("/")[-2]) as socket:
        with LongCalls(team.standin) as calls:
            browser.translate(work, "ko")
            assert json.loads(socket.recv(10)) == {"event": "changed"}
            wait_until(lambda: calls.held)
            team.redis.stop()
            assert "redis" in team.health(one).json()["missing"]
            run = browser.translate(work, "vi")
            wait_until(lambda: "No worker is running" in browser.client.get(run).text)
            team.redis.start()
            wait_until(lambda: len(calls.held) == 2)
            with pytest.raises(TimeoutError):
                while True:
                    socket.recv(1)
        # Only a worker has anything to say now.
        assert json.loads(socket.recv(10)) == {"event": "changed"}

    team.wait_for_runs()
    assert len(team.standin.requests("translator")) == 2


def test_a_run_says_so_while_redis_answers_but_takes_nothing(team):
    browser = team.browser
    with redis.Redis.from_url(team.redis.url) as client:
        client.config_set("maxmemory", 1)
        try:
            run = browser.translate(browser.upload(team.sites[0]), "ko")
            wait_until(lambda: "Redis refuses this step." in browser.client.get(run).text, 20)
        finally:
            client.config_set("maxmemory", 0)

    team.wait_for_runs()


def test_every_process_outlasts_a_restart_of_postgresql(team):
    one, other = team.sites
    team.postgres.stop()
    try:
        with ThreadPoolExecutor() as pool:
            probe = pool.submit(team.health, one)
            page = team.browser.client.get(other)
    finally:
        team.postgres.start()

    assert (probe.result().status_code, probe.result().json()["missing"]) == (503, ["database"])
    assert page.status_code == 503 and "The database does not answer." in page.text

    team.browser.translate(team.browser.upload(other), "ko")

    team.wait_for_runs()
    assert team.health(one).status_code == 200


def test_a_command_does_its_own_run_beside_the_workers(team):
    team.standin.seen.clear()

    script = team.file("script.fountain", SCRIPT)
    team.run("translate", script, "--to", "ko", "--profile", "quick", "--yes")

    assert (team.folder / "script.ko.fountain").exists()
    assert {seen.key for seen in team.standin.seen} == {"sk-test-key"}


def test_a_stopped_worker_finishes_its_call_and_then_runs_wait_unclaimed(team):
    browser, site = team.browser, team.sites[0]
    work = browser.upload(site)
    with LongCalls(team.standin) as calls:
        browser.translate(work, "ko")
        wait_until(lambda: calls.held)
        for worker in team.workers:
            worker.terminate()
        wait_until(lambda: team.health(site).json()["missing"] == ["worker"])
    assert [worker.wait(30) for worker in team.workers] == [0, 0]
    time.sleep(1)

    undone = team.column("SELECT kind || ' ' || status FROM agents_step WHERE status <> 'done'")
    assert sorted(undone) == ["assemble ready", "review blocked"]
    report = json.loads(team.run("doctor", "--json", expect=1).stdout)
    assert report["missing"] == ["worker"]

    team.worker()
    team.wait_for_runs()
    assert len(calls.held) == 1
