import sys
from contextlib import contextmanager

import pytest
from hypothesis import settings as hypothesis_settings

from tests import studio_kit
from tests.needs import running
from tests.services import Postgres, Redis
from tests.standin import StandIn
from translation.signals import work_changed

hypothesis_settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis_settings.load_profile("seeded")


def _loopback_only(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in (None, "127.0.0.1", "localhost"):
        raise RuntimeError(f"Tests stay on loopback, but this one looked up {arguments[0]}.")


sys.addaudithook(_loopback_only)


@pytest.fixture
def standin(monkeypatch):
    """A model server that both SDK engines point at. It makes anthropic the default engine."""
    import anthropic  # noqa: F401  (here, and not inside a step, whose lease it would eat)
    import openai  # noqa: F401

    server = StandIn().start()
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test-key")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
    yield server
    server.stop()


@pytest.fixture
def work(db, monkeypatch):
    """An English script of six scenes, cut into three sections."""
    monkeypatch.setattr("translation.screenplay.sections.SECTION_PAGES", 0.37)
    return studio_kit.import_script(studio_kit.SCRIPT)


@pytest.fixture
def version(work, standin):
    """The work in Korean, reviewed, with no notes."""
    standin.script("cold_reviewer", lambda seen: studio_kit.CLEAN_REVIEW)
    version = studio_kit.translate(work).version
    standin.seen.clear()
    return version


@pytest.fixture
def process(tmp_path, standin):
    """Runs Stet's commands as real processes, on a data folder of their own."""
    from tests.processes import Stet

    stet = Stet(tmp_path)
    yield stet
    stet.end_all()


@pytest.fixture(scope="session")
def postgres():
    """One server for all tests. `postgres.new_database()` gives the URL of an empty database."""
    with running(Postgres()) as server:
        yield server


@pytest.fixture
def redis():
    """A server for this test alone, at `redis.url`."""
    with running(Redis()) as server:
        yield server


@pytest.fixture
def announced(django_capture_on_commit_callbacks):
    """Collects what a block tells open pages, as pairs of a work's id and `within`."""

    @contextmanager
    def announced():
        hints = []

        def hear(work_id, within, **_):
            hints.append((work_id, within))

        work_changed.connect(hear)
        try:
            with django_capture_on_commit_callbacks(execute=True):
                yield hints
        finally:
            work_changed.disconnect(hear)

    return announced
