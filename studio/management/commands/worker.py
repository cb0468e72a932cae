from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from studio.celery import app
from studio.management.base import StetCommand
from translation.errors import BadInput


class Command(StetCommand):
    help = "Work on a team's runs. The same as `celery -A studio worker`."
    needs_database = False  # The worker prepares it, however it was started.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--slots",
            "--concurrency",
            type=int,
            default=settings.STET_CONCURRENCY,
            help="how many steps this process runs at once; default: STET_CONCURRENCY",
        )

    def handle(self, *, slots: int, **_: Any) -> None:
        if slots < 1:
            raise BadInput("A worker needs at least one slot.")
        app.worker_main(["--quiet", "worker", f"--concurrency={slots}"])
