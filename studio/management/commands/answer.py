import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.engines.base import EFFORTS
from agents.models import Call
from agents.pipeline.manual import answer
from studio.management.base import StetCommand
from translation.errors import BadInput
from translation.formats.decoding import decode
from translation.formats.readers import file_bytes


class Command(StetCommand):
    help = "Reply to one of the manual engine's requests."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int)
        parser.add_argument("file", help="the reply, as JSON; - for standard input")
        parser.add_argument("--model", default="", help="which model wrote the reply")
        parser.add_argument("--effort", choices=EFFORTS, default="", help="at what effort")

    def handle(self, *, id: int, file: str, model: str, effort: str, **_: Any) -> None:
        call = Call.objects.filter(pk=id).first()
        if not call:
            raise BadInput(f"There is no request {id}. See `stet requests`.")
        data = sys.stdin.buffer.read() if file == "-" else file_bytes(Path(file))
        answer(call, decode(data), model=model, effort=effort)
        self.stdout.write("Stored. A running studio goes on by itself; otherwise `stet resume`.")
