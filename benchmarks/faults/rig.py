"""The studio under test, as real processes: the default set-up or the team's."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from importlib import import_module
from pathlib import Path
from typing import Any
from uuid import uuid4

from .disk import Disk
from .records import Records

ROOT = Path(__file__).resolve().parents[2]
SILENCE_SECONDS = 4
services = import_module("tests.services")


def within(seconds: float, condition: Callable[[], object], *, every: float = 0.05) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(every)
    return True


class Process:
    """One of Stet's commands. Each life has its own key, by which the model server knows it."""

    def __init__(self, rig: "Rig", *arguments: str) -> None:
        self._rig, self._arguments = rig, arguments
        self.start()

    def start(self) -> None:
        self.key = f"stand-in-{uuid4().hex}"
        with self._rig.log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "benchmarks.faults.launch", *self._arguments],
                cwd=ROOT,
                env=self._rig.environment | {"ANTHROPIC_API_KEY": self.key},
                stdout=subprocess.DEVNULL,
                stderr=log,
            )

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def kill(self) -> None:
        if self.exit_code is not None:
            self._rig.deaths.append(
                f"`{self._arguments[0]}` ended by itself with {self.exit_code}."
            )
        self._process.kill()
        self._process.wait()

    def steps_in_hand(self) -> int:
        log = self._rig.folder / f"{self._process.pid}.deliveries"
        events = Counter(log.read_text().split() if log.exists() else ())
        return events["began"] - events["ended"]


class Rig:
    def __init__(self, stack: ExitStack, folder: Path, model_url: str, *, team: bool) -> None:
        self.folder, self.team, self.log = folder, team, folder / "log"
        self.port: int = services.free_port()
        self.disk = Disk(folder / "disk")
        stack.callback(self.disk.close)
        ours = ("STET_", "ANTHROPIC_", "OPENAI_", "DATABASE_URL", "REDIS_URL")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "STET_HOME": str(self.disk.path / "home"),
            "STET_BACKOFF_SECONDS": "0.02",
            "STET_TIMEOUT_SECONDS": str(SILENCE_SECONDS),
            "ANTHROPIC_BASE_URL": model_url,
            "FAULTS_FOLDER": str(folder),
        }
        self.records = Records(self.disk.path / "home" / "stet.sqlite3")
        if team:
            self.redis = stack.enter_context(services.Redis())
            url = self._database_on_our_disk(stack.enter_context(services.Postgres()))
            self.environment |= {"DATABASE_URL": url, "REDIS_URL": self.redis.url}
            self.records = Records(url)
        self.deaths: list[str] = []
        self.processes: list[Process] = []
        stack.callback(self.stop)

    def _database_on_our_disk(self, postgres: Any) -> str:
        tables = self.disk.path / "tables"
        tables.mkdir()
        if postgres.user:
            self.folder.chmod(0o711)
            shutil.chown(tables, postgres.user)
        cluster = Records(postgres.url())
        cluster.rows(f"CREATE TABLESPACE small LOCATION '{tables}'")
        cluster.rows("CREATE DATABASE faults TABLESPACE small")
        return str(postgres.url("faults"))

    def cast(self, works: int) -> list[tuple[int, str, str]]:
        command = [sys.executable, "-m", "benchmarks.faults.cast", str(works)]
        printed = subprocess.check_output(command, cwd=ROOT, env=self.environment)
        return list(map(tuple, json.loads(printed)))

    def start(self) -> None:
        self.server = Process(self, "serve", "--port", str(self.port), "--no-browser")
        self.workers = [Process(self, "worker", "--slots", "3") for _ in range(2 * self.team)]
        self.processes = [self.server, *self.workers]
        if not within(120, self.is_serving):
            raise RuntimeError(f"The studio did not start:\n{self.log.read_text()}")

    def note(self, event: str) -> None:
        """Beside Stet's own lines in the log, to show what led up to a failure."""
        with self.log.open("a") as log:
            log.write(f"{time.strftime('%X')} {event}\n")

    def stop(self) -> None:
        while self.processes:
            self.processes.pop().kill()

    def is_serving(self) -> bool:
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as probe:
                probe.request("GET", "/static/icon.svg")
                return bool(probe.getresponse().read())
        except (OSError, HTTPException):
            return False

    def deliveries(self) -> Counter[str]:
        """How often each claim has reached a worker."""
        logs = self.folder.glob("*.deliveries")
        lines = (line.partition(" ") for log in logs for line in log.read_text().splitlines())
        return Counter(token for event, _, token in lines if event == "began")
