from argparse import ArgumentParser
from typing import Any

from agents.evaluation.backtest.starting import start_backtest
from agents.evaluation.records import Setup
from agents.models import Evaluation
from studio.management.evaluating.subjects import Subjects

HELP = "Plant defects in copies of a good translation, and count those that the auditor finds."
_USAGE = "Give a source and its translation or, with --stored, the id of one version."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="the source and its translation")


def start(subjects: Subjects, setup: Setup, options: dict[str, Any]) -> Evaluation:
    subjects.expect(1, 1, _USAGE)
    return start_backtest(subjects.versions[0], setup)
