"""Making a `celery worker` process one of a team's workers."""

from typing import Any

from celery import bootsteps
from celery.concurrency import get_implementation
from django.conf import settings
from django.db import connection

from studio.garbage import collect_rarely
from studio.home import refuse
from studio.management.base import StetCommand
from studio.sweeper import SPARE_THREADS, Sweeper

# Another worker's step may have made several ready, and nothing tells this process.
POLL_SECONDS = 0.25


class _Preparation(StetCommand):
    """Does what every command does first."""

    def handle(self, **_: Any) -> None:
        connection.close()


def prepare(worker: Any) -> None:
    if not settings.REDIS_URL:
        refuse("A separate worker needs REDIS_URL. Without it, `stet serve` does the work itself.")
    if get_implementation(worker.pool_cls) is not get_implementation("threads"):
        refuse("Stet's workers need Celery's threads pool. Leave out --pool.")
    _Preparation().execute(force_color=False, no_color=False, skip_checks=True)
    sweeper = Sweeper(worker.concurrency, POLL_SECONDS)
    worker.concurrency += SPARE_THREADS
    worker.app.amqp.queues.select([sweeper.queue])

    class Sweeping(bootsteps.StartStopStep):
        """Celery stops this when it loses Redis, so nothing is claimed that cannot be delivered."""

        requires = ("celery.worker.consumer.tasks:Tasks",)

        def start(self, parent: Any) -> None:
            sweeper.start()

        def stop(self, parent: Any) -> None:
            sweeper.withdraw()

        shutdown = stop

    worker.app.steps["consumer"].add(Sweeping)
    collect_rarely()
