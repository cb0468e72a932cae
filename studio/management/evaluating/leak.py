from argparse import ArgumentParser
from typing import Any

from agents.evaluation.leak.starting import start_leak_test
from agents.evaluation.records import Setup
from agents.models import Evaluation
from studio.management.evaluating.subjects import Subjects
from translation.services.works import translation_into

HELP = "Test whether a translator's packet gives away what comes later in the story."
_USAGE = "Give a source and at most one translation or, with --stored, the id of one version."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="the source, and optionally its translation"
    )
    parser.add_argument(
        "--plant-spoiler",
        action="store_true",
        help="a control that should fail: write the twist into a copy of the packet",
    )


def start(subjects: Subjects, setup: Setup, options: dict[str, Any]) -> Evaluation:
    subjects.expect(0, 1, _USAGE)
    work, version = subjects.work, next(iter(subjects.versions), None)
    language = options["to"] or ("vi" if work.language_code == "ko" else "ko")
    translation = version.translation if version else translation_into(work, language)
    return start_leak_test(translation, version, setup, plant_spoiler=options["plant_spoiler"])
