"""A web process remembers texts and notes by their ids, which a restore gives out again."""

import httpx2

from tests.processes import wait_until
from tests.studio_kit import SCRIPT


def test_nothing_is_restored_under_a_web_process_that_has_no_worker(process, postgres, redis):
    database = process.environment["DATABASE_URL"] = postgres.new_database()
    script = process.file("lantern.fountain", SCRIPT)
    process.run("translate", script, "--to", "ko", "--profile", "quick", "--yes")
    process.run("backup", "studio.stet")
    process.join(database, redis.url)
    server, link = process.serve()
    health = httpx2.URL(link).join("/health/")
    wait_until(lambda: httpx2.get(health, trust_env=False).is_success)

    refused = process.run("restore", "studio.stet", "--replace", expect=2)

    assert "Stop the studio" in refused.stderr
    assert httpx2.get(health, trust_env=False).json()["missing"] == ["worker"]
    server.terminate()
    server.wait(30)
    process.run("restore", "studio.stet", "--replace")
