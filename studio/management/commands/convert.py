from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from studio.management.base import StetCommand, doubts, write_file
from translation.errors import BadInput
from translation.formats.options import LAYOUTS, PAPERS, Options
from translation.formats.writers import get_format, write_screenplay, write_warnings


class Command(StetCommand):
    help = "Convert a screenplay between formats, by suffix."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, metavar="IN")
        parser.add_argument("target", type=Path, metavar="OUT")
        parser.add_argument("--layout", choices=LAYOUTS, default="", help="default: by language")
        parser.add_argument("--paper", choices=PAPERS, default="", help="default: by language")
        parser.add_argument("--watermark", default="", metavar="TEXT", help="on each PDF page")
        self.add_reading_arguments(parser)

    def handle(self, *, source: Path, target: Path, **options: Any) -> None:
        get_format(target.suffix)
        if options["watermark"] and target.suffix.lower() != ".pdf":
            raise BadInput("Only a PDF takes a watermark.")
        script, _ = self.read_script(source, options)
        if target.exists() and target.samefile(source):
            raise BadInput("IN and OUT are the same file. Choose another name for OUT.")
        chosen = Options(options["layout"], options["paper"], options["watermark"])
        write_file(target, write_screenplay(script, target.suffix, chosen))
        self.warn([*doubts(script), *write_warnings(script, target.suffix)])
