import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from studio import health
from studio.management.base import FAILED, StetCommand


class Command(StetCommand):
    help = "Name what the studio is missing, and what to do about it."
    needs_database = False  # Its absence is one of the things to report.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, as_json: bool, **_: Any) -> None:
        checks = health.diagnosis()
        missing = health.failed(checks)
        if as_json:
            data = {"ok": not missing, "missing": missing, "checks": list(map(asdict, checks))}
            self.stdout.write(json.dumps(data, ensure_ascii=False))
        else:
            for check in checks:
                status = check.status.replace("_", " ")
                self.stdout.write(f"{check.title:<12}{status:<9}{check.message}")
        if missing:
            sys.exit(FAILED)
