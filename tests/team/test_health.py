from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from agents.models import Presence
from studio import accounts, health
from studio.attendance import Attendance
from tests.services import free_port
from tests.studio_kit import member


def signed_in(person):
    client = Client()
    client.force_login(person)
    return client


def worker_check():
    return health.services(served=True)[-1]


def test_only_the_owner_is_told_more_than_which_services_are_down(work, settings):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}/0"

    for client in (Client(), signed_in(member(work, "producer"))):
        response = client.get("/health/")
        assert response.status_code == 200
        assert response.json() == {"ok": False, "missing": ["redis", "worker"]}
    page = signed_in(accounts.owner()).get("/health/").text

    for advice in ("correct REDIS_URL", "stet worker", "Set ANTHROPIC_API_KEY", "set as PDFs"):
        assert advice in page
    assert "hunter2" not in page


def test_a_worker_counts_until_it_falls_silent(db):
    Attendance("a worker", slots=2).renew()
    assert worker_check().message.startswith("Workers: 1. Slots: 2.")

    Presence.objects.update(seen_at=timezone.now() - timedelta(seconds=16))

    assert worker_check().status == "failed"


def test_a_worker_that_is_set_up_otherwise_is_named(db, settings, monkeypatch):
    Attendance("a worker", slots=2).renew()

    settings.STET_CONCURRENCY += 1
    assert worker_check().status == "warning"

    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-only-on-the-web")
    said = (
        f"Set ANTHROPIC_API_KEY for these workers, and restart them: {Presence.objects.get().name}"
    )
    assert (worker_check().status, worker_check().message) == ("failed", said)


@pytest.mark.usefixtures("standin")
def test_doctor_names_pango_when_it_will_not_load_and_shows_no_key(process):
    process.file("weasyprint.py", "raise OSError('cannot load library libpango-1.0-0')")
    process.environment["PYTHONPATH"] = str(process.folder)

    report = process.json("doctor")

    checks = {check["name"]: check for check in report["checks"]}
    assert report["ok"]
    assert (checks["key"]["status"], checks["pango"]["status"]) == ("passed", "warning")
    assert "apt install" in checks["pango"]["message"]
    assert "sk-test-key" not in str(report)
