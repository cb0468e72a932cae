"""A throwaway studio in real processes, for the benchmarks of reach."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import django
import psutil

ROOT = Path(__file__).resolve().parent.parent
FEATURE = ROOT.parent / "shared/corpus/big-fish/script.fountain"
STET = (sys.executable, str(ROOT / "manage.py"))
LATENCY = 2


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Point this process and its children at an empty default studio, and not at a real one."""
    for name in list(os.environ):
        if name.startswith(("STET_", "ANTHROPIC_", "OPENAI_", "DATABASE_URL", "REDIS_URL")):
            del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"STET_HOME": home, "DJANGO_SETTINGS_MODULE": "studio.settings"}
        yield Path(home)


@contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()


def printed(process: subprocess.Popen[str], pattern: str) -> str:
    """Wait for the process to print this."""
    for line in process.stdout or ():
        if found := re.search(pattern, line):
            return found[0]
    sys.exit(f"{process.args!r} ended with {process.wait()}.")


@contextmanager
def standin(latency: float) -> Iterator[None]:
    """In a process of its own, so that making replies does not hold up the benchmark's clock."""
    command = ("-m", "tests.standin", "--port", "0", "--latency", str(latency))
    with running(sys.executable, *command) as process:
        address = printed(process, r"http://\S+")
        os.environ |= {"ANTHROPIC_API_KEY": "stand-in", "ANTHROPIC_BASE_URL": address}
        yield


@contextmanager
def serving() -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The server, and the owner's sign-in link."""
    with running(*STET, "serve", "--port", "0", "--no-browser") as process:
        yield process, printed(process, r"http://\S+")


@contextmanager
def team_services() -> Iterator[None]:
    """A throwaway PostgreSQL and Redis, for this process and its children."""
    services = import_module("tests.services")
    with services.Postgres() as postgres, services.Redis() as redis:
        os.environ["DATABASE_URL"], os.environ["REDIS_URL"] = postgres.new_database(), redis.url
        yield


def wait_until_idle(process: subprocess.Popen[str]) -> None:
    """A worker says nothing when it has started, but it stops using the processor."""
    while psutil.Process(process.pid).cpu_percent(interval=1) > 10:
        pass
    if process.poll() is not None:
        sys.exit(f"{process.args!r} ended with {process.returncode}.")


def open_database() -> None:
    subprocess.run([*STET, "requests"], check=True, stdout=subprocess.DEVNULL)
    django.setup()


def import_features(path: Path, count: int) -> list[int]:
    """Each copy is a work of its own, and shares nothing with the others."""
    from translation.formats.readers import read_screenplay
    from translation.services.drafts import create_work

    data = path.read_bytes()
    return [create_work(read_screenplay(data, path.name), path.name, data).pk for _ in range(count)]


def start_runs(works: Sequence[int], language: str, profile: str) -> None:
    from django.db import transaction

    from agents.pipeline.orders import Order
    from agents.pipeline.plans import start_translation
    from translation.models import Work

    with transaction.atomic():
        for work in Work.objects.filter(pk__in=works):
            start_translation(work, language, Order(profile=profile, unattended=True))


def finish_runs() -> None:
    """Return when every run has finished, and exit if one stops short."""
    from agents.models import Run, Step

    unfinished = Run.objects.exclude(status=Run.Status.FINISHED)
    halted = Step.objects.filter(status__in=(Step.Status.STUCK, Step.Status.PARKED))
    while unfinished.exists():
        if stopped := unfinished.filter(status=Run.Status.PAUSED).first() or halted.first():
            sys.exit(f"A run stopped: {stopped.message}")
        time.sleep(0.25)


class Targets:
    """Prints figures against their targets, and remembers a miss for the exit code."""

    missed = False

    def check(self, figure: str, met: bool, target: str) -> None:
        self.missed |= not met
        print(f"{figure} (target: {target}){'' if met else ' MISSED'}", flush=True)
