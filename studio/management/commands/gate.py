import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from studio.file_gates import gate_scripts
from studio.management.base import FAILED, StetCommand, doubts
from translation.errors import BadInput
from translation.formats.decoding import decode
from translation.formats.glossary import read_glossary
from translation.formats.readers import file_bytes
from translation.gates.base import Result
from translation.gates.rules import Rule, read_rules
from translation.screenplay.model import Screenplay, scene_indexes


class Command(StetCommand):
    help = "Run the mechanical checks on any translation, with no model."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path)
        parser.add_argument("translation", type=Path)
        for flag, whose in (("from", "source"), ("to", "translation")):
            parser.add_argument(
                f"--{flag}",
                dest=f"{whose}_language",
                default="",
                metavar="LANG",
                help=f"the {whose}'s language, if misdetected",
            )
        parser.add_argument("--prose", action="store_true", help="read paragraphs as action")
        parser.add_argument("--glossary", type=Path, metavar="CSV", help="approved spellings")
        parser.add_argument("--rules", metavar="JSON", help="a JSON file of rules, or the JSON")
        parser.add_argument(
            "--convert",
            action="append",
            choices=("units", "money"),
            default=[],
            help="what the translator was allowed to convert; may repeat",
        )
        parser.add_argument(
            "--override",
            default="",
            metavar="REASON",
            help="go on although the tone-mark check fails, for this reason",
        )
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, as_json: bool, **options: Any) -> None:
        rules = [] if options["rules"] is None else _rules(options["rules"])
        glossary = read_glossary(file_bytes(options["glossary"])) if options["glossary"] else []
        source = self._read(options["source"], options["source_language"], options)
        translation = self._read(options["translation"], options["translation_language"], options)
        gated = gate_scripts(
            source,
            translation,
            source_language=options["source_language"],
            translation_language=options["translation_language"],
            glossary=glossary,
            rules=rules,
            converts=options["convert"],
        )
        self.warn(gated.warnings)
        if as_json:
            self.stdout.write(json.dumps(gated.as_data(), ensure_ascii=False))
        else:
            self.stdout.write("\n".join(_as_lines(gated.results, source)))
        if any(result.status == "failed" for result in gated.results):
            sys.exit(FAILED)

    def _read(self, path: Path, language: str, options: dict[str, Any]) -> Screenplay:
        script, _ = self.read_script(path, options | {"language": language})
        self.warn([f"{path.name}: {doubt}" for doubt in doubts(script)])
        return script


def _rules(argument: str) -> list[Rule]:
    path = Path(argument)
    if argument.lstrip().startswith(("[", "{")) and not argument.lower().endswith(".json"):
        return read_rules(argument)
    if not argument.strip():
        raise BadInput("--rules needs a JSON file's path, or the JSON itself.")
    return read_rules(decode(file_bytes(path)))


def _as_lines(results: Sequence[Result], source: Screenplay) -> Iterator[str]:
    places: dict[int | None, str] = {block.key: "title page" for block in source.title_page}
    for index, scene in enumerate(scene_indexes(source.blocks)):
        places[source.blocks[index].key] = f"block {index}" + (f", scene {scene}" if scene else "")

    for result in results:
        yield f"{result.name:<10} {_summary(result)}"
        for finding in sorted(result.findings, key=lambda finding: finding.severity):
            label = "Blocks" if finding.severity == "block" else "Warns"
            yield f"  {label} ({places.get(finding.key, 'whole script')}): {finding.message}"
            if finding.quote and finding.quote not in finding.message:
                yield f"    > {' '.join(finding.quote.split())}"
    severities = [finding.severity for result in results for finding in result.findings]
    yield ""
    yield f"Blocking findings: {severities.count('block')}. Warnings: {severities.count('warn')}."


def _summary(result: Result) -> str:
    if result.status == "not_run":
        return f"not run. {result.reason}"
    if result.trusted is False:
        return f"failed, untrusted. {result.reason}"
    skipped = f", {result.not_examined} not examined" if result.not_examined else ""
    return f"{result.status}, {result.examined} examined{skipped}"
