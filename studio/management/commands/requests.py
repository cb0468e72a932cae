import json
from argparse import ArgumentParser
from typing import Any

from agents.pipeline.manual import prompt_of, request_data, waiting_requests
from studio.management.base import StetCommand


class Command(StetCommand):
    help = "Show the requests that the manual engine is waiting on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, as_json: bool, **_: Any) -> None:
        calls = list(waiting_requests())
        if as_json:
            self.stdout.write(json.dumps(list(map(request_data, calls)), ensure_ascii=False))
        elif not calls:
            self.stdout.write("No request is waiting.")
        else:
            for call in calls:
                self.stdout.write(f"===== Request {call.pk}: {call.role}\n{prompt_of(call)}\n\n")
