"""Keys and passwords reach no page, log, archive or recorded call, even when they are echoed."""

import json
import logging
from base64 import b64encode
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from agents.credentials import redacted
from agents.engines import ENGINES
from agents.models import Response
from agents.pipeline import control
from tests.access.crawling import crawl, downloads_of, unpacked
from tests.standin.wire import Fail, Say
from tests.studio_kit import finished, row_with, translate

KEY, PASSWORD = "sk-made/up-7d1c9e", "made-up-4b2f8a"
BASIC = b64encode(f"gate:{PASSWORD}".encode()).decode()
ECHO = f"You sent {KEY} and gate:{PASSWORD}, Basic {BASIC}."


def leaks(files, more=()):
    wanted = [each.encode() for each in (KEY[-9:], PASSWORD, BASIC, *more)]
    parts = (part for name, data in files.items() for part in unpacked(name, data))
    return [name for name, data in parts if any(secret in data for secret in wanted)]


@pytest.mark.parametrize("engine", ["anthropic", "openai"])
def test_a_service_that_echoes_its_credentials(work, standin, visit, engine, monkeypatch, caplog):
    address = standin.url.replace("//", f"//gate:{PASSWORD}@") + "/v1" * (engine == "openai")
    monkeypatch.setenv(f"{engine.upper()}_BASE_URL", address)
    monkeypatch.setenv(f"{engine.upper()}_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)

    def echoing(seen):
        reply = seen.usual_reply()
        reply["losses"] = [{"id": line["id"], "note": ECHO} for line in reply["blocks"]]
        return Say(json.dumps(reply).replace("/", r"\/"))

    failures = [Fail(500, message="x" * 380 + ECHO), Fail(401, message=ECHO), Say(ECHO)]
    standin.first("translator", *failures, echoing, echoing, echoing)
    owner, run = visit("owner"), translate(work, engine=engine)
    paused = owner.get(reverse("run", args=[run.pk])).content
    assert run.status == "paused" and b"You sent [key]" in paused
    control.resume(run)
    version = finished(run).version
    assert row_with(version, "Flour").note.startswith("You sent [key]")

    starts = [reverse("call", args=[pk]) for pk in Response.objects.values_list("call", flat=True)]
    starts += [url for url in downloads_of(version, notes="on") if "file=pdf" not in url]
    starts += [reverse("export_work", args=[work.pk]), reverse("health")]
    files = {url: each.content for url, each in crawl(owner, starts).items()}
    call_command("dumpdata", stdout=(database := StringIO()))
    files |= {"paused": paused, "log": caplog.text.encode(), "rows": database.getvalue().encode()}

    assert "/settings/" in files and leaks(files) == []


@pytest.mark.parametrize("password", [PASSWORD, f"{PASSWORD}/x", f"x@{PASSWORD}#", f"[{PASSWORD}"])
def test_a_password_that_spoils_its_address_is_not_shown_as_the_host(password, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://gate:{password}@127.0.0.1:9/v1")

    assert ENGINES["openai"].destination() == "127.0.0.1:9"
    assert PASSWORD not in redacted(f"Invalid port: {password.partition('/')[0]!r}")


@pytest.mark.parametrize(
    ("variable", "value", "said"),
    [
        ("DATABASE_URL", f"postgresql://stet:{PASSWORD}@127.0.0.1/stet", PASSWORD),
        ("DATABASE_URL", f"postgresql://127.0.0.1/stet?password={PASSWORD}&a=b", PASSWORD),
        ("DATABASE_URL", "postgresql://stet:made%40up-4b2f@127.0.0.1/stet", "made@up-4b2f"),
        ("REDIS_URL", "redis://:madeup@127.0.0.1", "redis://:madeup@127.0.0.1"),
        ("OPENAI_API_KEY", f"{KEY}\n", KEY),
        ("STET_SECRET_KEY", KEY * 2, KEY * 2),
    ],
)
def test_no_logger_repeats_a_secret_even_in_a_traceback(variable, value, said, monkeypatch, caplog):
    monkeypatch.setenv(variable, value)
    try:
        raise OSError(f"Cannot use {said}")
    except OSError:
        logging.getLogger("a.library").exception("%s at /sign-in/%s/", said, "made-up" * 6)

    assert "OSError: Cannot use" in caplog.text and "made" not in caplog.text


def test_a_placeholder_key_does_not_eat_a_word_of_the_script(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "anything")

    assert ENGINES["openai"].without_key("I would do anything.") == "I would do anything."
