"""Each of a team's variables alone, and each given wrongly."""

import json

import pytest

from studio import addresses, home
from tests.services import free_port
from tests.studio_kit import SCRIPT

READERS = {
    "DATABASE_URL": addresses.postgresql,
    "REDIS_URL": addresses.redis,
    "STET_PUBLIC_URL": addresses.public,
}


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://stet:hunter2@127.0.0.1/stet"),
        ("DATABASE_URL", "password=hunter2"),
        ("DATABASE_URL", "postgresql://stet:hunter2@127.0.0.1"),
        ("DATABASE_URL", "postgresql://stet:hunter2/x@127.0.0.1/stet"),
        ("DATABASE_URL", "postgresql://stet:12/hunter2@127.0.0.1/stet"),
        ("DATABASE_URL", "postgresql://stet:x@hunter2@127.0.0.1/stet"),
        ("DATABASE_URL", "postgresql://stet:hunter2%zz@127.0.0.1/stet"),
        ("DATABASE_URL", "postgresql://stet:hunter2%ff@127.0.0.1/stet"),
        ("DATABASE_URL", "postgresql://stet:hunter2@[::1/stet"),
        ("DATABASE_URL", "postgresql://stet:hunter2@127.0.0.1/stet?colour=red"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:99999"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/first"),
        ("REDIS_URL", "redis://:hunter2@"),
        ("STET_PUBLIC_URL", "stet.example.com"),
        ("STET_PUBLIC_URL", "https://example.com/stet"),
        ("STET_PUBLIC_URL", "https://stet:hunter2@example.com"),
    ],
)
def test_a_malformed_address_is_refused_without_its_password(variable, value, monkeypatch, capsys):
    monkeypatch.setenv(variable, value)

    with pytest.raises(SystemExit, match="2"):
        READERS[variable]()

    said = capsys.readouterr().err
    assert said.startswith(f"{variable} must be like") and "hunter2" not in said


def test_addresses_are_read_as_their_services_read_them(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://me:p%40ss@/stet?host=/run/pg&sslmode=require")
    monkeypatch.setenv("STET_PUBLIC_URL", "https://Stet.Example.com:443/")

    read = addresses.postgresql()

    assert [read[key] for key in ("USER", "PASSWORD", "HOST", "NAME")] == [
        "me",
        "p@ss",
        "/run/pg",
        "stet",
    ]
    assert read["OPTIONS"]["sslmode"] == "require"
    assert addresses.public() == "https://stet.example.com"


def test_a_secret_key_is_kept_or_given(tmp_path, monkeypatch):
    (tmp_path / "secret-key").write_text("from the first release")
    assert home.secret_key(tmp_path) == "from the first release"

    monkeypatch.setenv("STET_SECRET_KEY", "k" * 40)
    assert home.secret_key(tmp_path) == "k" * 40
    monkeypatch.setenv("STET_SECRET_KEY", "secret")
    with pytest.raises(SystemExit, match="2"):
        home.secret_key(tmp_path)


def test_a_wrong_password_is_named_as_the_cause_and_not_shown(process, postgres, redis):
    urls = postgres.url().replace(postgres.password, "hunter2"), redis.url.replace("@", "hunter2@")
    process.join(*urls)

    refused = process.run("requests", expect=2).stderr
    report = process.run("doctor", "--json", expect=1).stdout

    assert "DATABASE_URL" in refused and "password authentication failed" in refused
    assert json.loads(report)["missing"] == ["database", "redis"]
    assert "Redis refuses the password" in report
    assert "hunter2" not in refused + report


def test_a_command_needs_no_redis_even_if_one_is_named(process):
    process.environment["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}/0"
    script = process.file("script.fountain", SCRIPT)

    done = process.run("translate", script, "--to", "ko", "--profile", "quick", "--yes")

    assert "v1: done." in done.stdout


def test_a_worker_without_redis_says_what_it_needs(process):
    assert "needs REDIS_URL" in process.run("worker", expect=2).stderr
