from argparse import ArgumentParser
from typing import Any

from agents.evaluation.records import Setup
from agents.models import Evaluation
from studio.management.evaluating.subjects import Subjects

HELP = ""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+")


def start(subjects: Subjects, setup: Setup, options: dict[str, Any]) -> Evaluation:
    raise NotImplementedError
