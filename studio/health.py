"""What the studio needs, whether it has it, and what to do if not. No secret is ever named."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from agents.engines import ENGINES, get_engine
from agents.models import Presence, Run, Step
from review.reports.pdf import to_pdf
from studio.database import direct_connection
from translation.errors import BadInput
from translation.phrases import phrase

LEAST_FREE_MEGABYTES = 200
_REDIS_SECONDS = 2
TITLES = {
    "database": phrase("Database"),
    "redis": "Redis",
    "worker": phrase("Worker"),
    "disk": phrase("Disk space"),
    "key": phrase("API key"),
    "pango": "Pango",
    "tls": "TLS",
}


@dataclass(frozen=True)
class Check:
    """With a warning, the studio works but lacks something."""

    name: str
    status: Literal["passed", "warning", "failed", "not_run"]
    message: str

    @property
    def title(self) -> str:
        return TITLES[self.name]


def services(*, served: bool) -> list[Check]:
    """The quick checks. `served` says that a web process asks, which must have a worker."""
    database = _database()
    if database.status == "passed":
        return [database, _redis(), _worker(list(Presence.fresh()), served=served)]
    return _without_database(database)


def surroundings() -> list[Check]:
    return [_disk(), _key(), _pango(), _tls()]


def diagnosis() -> list[Check]:
    """Every check, from outside a running studio. It migrates nothing."""
    try:
        if connection.vendor == "postgresql":
            direct_connection().close()
        executor = MigrationExecutor(connection)
    except (BadInput, Error) as error:
        found = _without_database(Check("database", "failed", str(error)))
    else:
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            due = "Its tables are missing or older than this release. `stet serve` prepares them."
            found = [Check("database", "warning", due), _redis(), _worker([], served=False)]
        else:
            found = services(served=False)
    return [*found, *surroundings()]


def waits_for_a_worker(run: Run) -> bool:
    """Only a team's web process can be up while no worker is."""
    in_a_command = run.reserved_until and run.reserved_until > timezone.now()
    return bool(settings.REDIS_URL) and not in_a_command and not Presence.fresh().exists()


def failed(checks: Sequence[Check]) -> list[str]:
    return [check.name for check in checks if check.status == "failed"]


def _without_database(database: Check) -> list[Check]:
    unknown = Check("worker", "not_run", phrase("Workers are found through the database."))
    return [database, _redis(), unknown]


def _database() -> Check:
    try:
        Presence.objects.exists()
    except Error:
        advice = phrase("The database does not answer. `stet doctor` gives the cause.")
        return Check("database", "failed", advice)
    return Check("database", "passed", phrase("{name} answers.", name=connection.display_name))


def _redis() -> Check:
    if not settings.REDIS_URL:
        unused = phrase("REDIS_URL is not set, so run only one `stet serve`, which does the work.")
        return Check("redis", "not_run", unused)
    import redis

    limits = {"socket_connect_timeout": _REDIS_SECONDS, "socket_timeout": _REDIS_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **limits) as client:
            client.ping()
    except redis.AuthenticationError:
        return Check("redis", "failed", phrase("Redis refuses the password in REDIS_URL."))
    except (redis.RedisError, TypeError, ValueError):
        advice = phrase("Redis does not answer. Start it, or correct REDIS_URL.")
        return Check("redis", "failed", advice)
    return Check("redis", "passed", phrase("{name} answers.", name="Redis"))


def _worker(workers: list[Presence], *, served: bool) -> Check:
    if not workers and settings.REDIS_URL:
        advice = phrase("No worker is running, so runs wait. Start one with `stet worker`.")
        return Check("worker", "failed", advice)
    if not workers and served:
        advice = phrase("No worker is running, so runs wait. Start the studio with `stet serve`.")
        return Check("worker", "failed", advice)
    if not workers:
        return Check("worker", "not_run", "The studio is not running. `stet serve` has a worker.")
    engine = get_engine()
    if lacking := [worker.name for worker in workers if engine.name not in worker.engines]:
        advice = phrase(
            "Set {variable} for these workers, and restart them: {names}",
            variable=engine.key_variable,
            names=", ".join(lacking),
        )
        return Check("worker", "failed", advice)
    if len({settings.STET_CONCURRENCY, *(worker.limit for worker in workers)}) > 1:
        advice = phrase(
            "STET_CONCURRENCY differs between processes, so the highest applies. Give all the same."
        )
        return Check("worker", "warning", advice)
    counts = phrase(
        "Workers: {workers:d}. Slots: {slots:d}. Steps under way: {busy:d} of at most {limit:d}. "
        "Waiting: {waiting:d}.",
        workers=len(workers),
        slots=sum(worker.slots for worker in workers),
        busy=Step.objects.filter(status__in=Step.CLAIMED).count(),
        limit=settings.STET_CONCURRENCY,
        waiting=Step.objects.filter(
            status=Step.Status.READY, run__status=Run.Status.ACTIVE
        ).count(),
    )
    return Check("worker", "passed", counts)


def _disk() -> Check:
    free = shutil.disk_usage(settings.STET_HOME).free // 10**6
    if free < LEAST_FREE_MEGABYTES:
        advice = phrase("The data folder has only {count} MB left. Free some space.", count=free)
        return Check("disk", "failed", advice)
    room = phrase("The data folder has {free:.1f} GB free.", free=free / 1000)
    return Check("disk", "passed", room)


def _key() -> Check:
    if ready := [e.name for e in ENGINES.values() if e.key_variable and not e.problem()]:
        said = phrase("Set, but not tried, for these engines: {names}", names=", ".join(ready))
        return Check("key", "passed", said)
    advice = phrase(
        "No key is set, so a person must paste every reply. Set ANTHROPIC_API_KEY, or "
        "OPENAI_BASE_URL for a server of your own."
    )
    return Check("key", "warning", advice)


def _pango() -> Check:
    try:
        to_pdf("Stet")
    except BadInput as error:
        return Check("pango", "warning", str(error))
    return Check("pango", "passed", phrase("Reports can be set as PDFs."))


def _tls() -> Check:
    if settings.STET_PUBLIC_URL.startswith("https:"):
        return Check("tls", "passed", phrase("Cookies are sent only over TLS."))
    if settings.STET_PUBLIC_URL or settings.STET_ALLOWED_HOSTS:
        advice = phrase(
            "Passwords and scripts may cross the network in the clear. Put a TLS proxy in front, "
            "and set STET_PUBLIC_URL to its https address."
        )
        return Check("tls", "warning", advice)
    return Check("tls", "not_run", phrase("STET_PUBLIC_URL is not set. One machine needs none."))
