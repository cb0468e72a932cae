from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from agents.engines import ENGINES, get_engine
from agents.engines.base import EFFORTS
from agents.models import Run
from agents.pipeline.claims import lease_end
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from agents.stages import PROFILES
from studio.management.base import doubts, output_folder
from studio.management.foreground import RunCommand
from translation.errors import BadInput
from translation.formats.decoding import decode
from translation.formats.glossary import read_glossary
from translation.formats.readers import file_bytes
from translation.languages import get_language
from translation.services.drafts import create_work
from translation.services.glossaries import import_glossary
from translation.services.rules import add_rules, rules_from_json
from translation.services.works import translation_into


class Command(RunCommand):
    help = "Import a screenplay, translate it and review the translation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--to", action="append", required=True, metavar="LANG", help="may repeat"
        )
        parser.add_argument("--out", type=Path, default=Path(), metavar="DIR")
        parser.add_argument("--profile", choices=PROFILES, default="standard")
        parser.add_argument("--engine", choices=ENGINES, default="")
        parser.add_argument("--model", default="")
        parser.add_argument("--effort", choices=EFFORTS, default="")
        parser.add_argument("--purpose", default="", help="what the translation is for")
        parser.add_argument("--glossary", type=Path, metavar="CSV", help="spellings to lock")
        parser.add_argument("--rules", type=Path, metavar="JSON", help="a file of rules to hold to")
        for flag, way in (("--with", "on"), ("--without", "off")):
            parser.add_argument(
                flag, dest=way, action="append", default=[], metavar="STAGE", help=f"switch {way}"
            )
        self.add_spending_arguments(parser)
        self.add_reading_arguments(parser)

    def handle(self, *, file: Path, to: list[str], glossary: Path | None, **options: Any) -> None:
        languages = dict.fromkeys(get_language(code).code for code in to)
        if (glossary or options["rules"]) and len(languages) > 1:
            raise BadInput("A glossary or rules are for one target language. Give --to once.")
        rules = rules_from_json(decode(file_bytes(options["rules"]))) if options["rules"] else []
        entries = read_glossary(file_bytes(glossary)) if glossary else []
        script, original = self.read_script(file, options)
        chosen = ("engine", "model", "effort", "purpose", "profile", "on", "off", "budget")
        order = Order(**{name: options[name] for name in chosen}, unattended=options["yes"])
        metered = get_engine(order.engine).is_metered

        with transaction.atomic():
            work = create_work(script, file.name, original, override=options["override"])
            for translation in (translation_into(work, language) for language in languages):
                import_glossary(translation, entries)
                add_rules(translation, rules, None)
            runs = [start_translation(work, to, order, estimate_first=metered) for to in languages]
            Run.objects.filter(translation__work=work).update(
                out_dir=output_folder(options["out"]), reserved_until=lease_end()
            )
        self.warn(doubts(script))
        self.offer_estimates(runs, yes=options["yes"])
        self.see_through(runs)
