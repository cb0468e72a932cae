"""A throwaway PostgreSQL and Redis on free loopback ports, for tests and benchmarks.

with Postgres() as postgres, Redis() as redis:
    environment = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


class NotInstalled(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    """A stopped one can be started again, on the same port and with the same folder."""

    stop_signal = signal.SIGTERM
    user = None

    def __init__(self) -> None:
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self.folder = Path(tempfile.mkdtemp(prefix="stet-service-"))
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self._command(), cwd=self.folder, user=self.user, stdout=output, stderr=output
            )
        deadline = time.monotonic() + 60
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis(Service):
    """Saves nothing, so a restart loses every message."""

    @property
    def url(self) -> str:
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def _command(self):
        if not (server := shutil.which("redis-server")):
            raise NotInstalled("redis-server is not on PATH")
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [server, *address, "--save", "", "--requirepass", self.password]

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://stet:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"stet_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _command(self):
        # Debian keeps these programs off the path.
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        if not (found := shutil.which("initdb") or next(reversed(debian), None)):
            raise NotInstalled("PostgreSQL's initdb is not on PATH")
        initdb = Path(found).resolve()
        if not (self.folder / "data").exists():
            self._create(initdb)
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [initdb.with_name("postgres"), "-D", "data", *address, "-c", "fsync=off"]

    def _create(self, initdb):
        password = self.folder / "password"
        password.write_text(self.password)
        if os.name == "posix" and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.user = "nobody"
            for path in (self.folder, password):
                shutil.chown(path, self.user)
        access = ["-U", "stet", "--pwfile", password, "--auth", "scram-sha-256"]
        subprocess.run(
            [initdb, "-D", "data", *access, "-E", "UTF8", "--locale", "C", "--no-sync"],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True
