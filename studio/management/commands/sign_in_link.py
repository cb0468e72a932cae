from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from studio import accounts
from studio.management.base import StetCommand


class Command(StetCommand):
    help = "Print a new sign-in link for the owner, without restarting the studio."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--url",
            default=settings.STET_PUBLIC_URL or "http://127.0.0.1:8000",
            help="where the studio is (default: %(default)s)",
        )

    def handle(self, *, url: str, **_: Any) -> None:
        self.stdout.write(url.rstrip("/") + accounts.new_link(accounts.owner()))
