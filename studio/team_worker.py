"""Making a `celery worker` process one of a team's workers."""

import logging
import os
import sys
import threading
import time
from typing import Any

from celery import bootsteps
from celery.concurrency import get_implementation
from celery.signals import worker_shutting_down
from django.conf import settings
from django.db import connection

from studio.garbage import collect_rarely
from studio.home import refuse
from studio.management.base import DONE, FAILED, StetCommand
from studio.sweeper import SPARE_THREADS, Sweeper
from translation.services import outages

# Another worker's step may have made several ready, and nothing tells this process.
POLL_SECONDS = 0.25
PATIENCE_SECONDS = 60
"""How long a stopping worker's steps wait out an outage. systemd kills after 90 s."""
_TIDYING_SECONDS = 2
_NICENESS = 10
"""About a tenth of a contested core, which is still enough to renew leases."""

logger = logging.getLogger(__name__)


class _Preparation(StetCommand):
    """Does what every command does first."""

    def handle(self, **_: Any) -> None:
        connection.close()


def prepare(worker: Any) -> None:
    if not settings.REDIS_URL:
        refuse("A separate worker needs REDIS_URL. Without it, `stet serve` does the work itself.")
    if get_implementation(worker.pool_cls) is not get_implementation("threads"):
        refuse("Stet's workers need Celery's threads pool. Leave out --pool.")
    # Pages on the same machine go first. On Linux, only threads that start later inherit this.
    if sys.platform != "win32":
        os.nice(_NICENESS)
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
    stopping = threading.Event()
    worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    threading.Thread(target=_see_out, args=(sweeper, stopping), daemon=True).start()
    collect_rarely()


def _see_out(sweeper: Sweeper, stopping: threading.Event) -> None:
    """Celery waits for every thread, and without a database they would wait for ever."""
    stopping.wait()
    asked = last_busy = time.monotonic()
    warned = False
    while (now := time.monotonic()) - last_busy < _TIDYING_SECONDS:
        if sweeper.is_busy:
            last_busy = now
            if (outage := outages.current()) and not warned:
                warned = True
                logger.warning(
                    "%s Waiting up to %d s to store what the steps under way have paid for.",
                    outage.cause,
                    PATIENCE_SECONDS,
                )
            if outage and now - max(asked, outage.began) > PATIENCE_SECONDS:
                logger.error("Gave up waiting. What was not stored will be asked for again.")
                os._exit(FAILED)
        time.sleep(POLL_SECONDS)
    os._exit(DONE)
