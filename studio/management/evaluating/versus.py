from argparse import ArgumentParser
from typing import Any

from agents.engines import ENGINES
from agents.evaluation.records import Setup
from agents.evaluation.versus import starting
from agents.models import Evaluation
from agents.pipeline.orders import checked_model
from studio.management.evaluating.subjects import Subjects

HELP = "Compare two translations blind, or one with a single plain prompt."
_USAGE = "Give a source and one or two translations, or --stored and one or two ids of versions."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="SOURCE A [B]; with no B, A meets the baseline"
    )
    parser.add_argument(
        "--judges",
        choices=starting.JUDGES,
        default="model",
        help="people judge in the studio (`stet serve`)",
    )
    parser.add_argument(
        "--judge-engine",
        choices=ENGINES,
        default="",
        help="by default, another family's if one is set up",
    )
    parser.add_argument("--judge-model", default="", help="by default, that engine's strong model")


def start(subjects: Subjects, setup: Setup, options: dict[str, Any]) -> Evaluation:
    subjects.expect(1, 2, _USAGE)
    model = checked_model(options["judge_model"])
    panel = starting.Panel(options["judges"], options["judge_engine"], model)
    version, *others = subjects.versions
    evaluation = starting.start(version, others[0] if others else None, setup, panel)
    say = subjects.command.stderr.write
    if others and not options["stored"]:
        say(f"{version} is {options['files'][1]}, and {others[0]} is {options['files'][2]}.")
    if others and others[0].draft_id != version.draft_id:
        say("The two are of different drafts, and are compared only where the source is the same.")
    if judge := evaluation.options["judge"]:
        say(f"The judge is on the {judge.engine} engine: {ENGINES[judge.engine].destination()}.")
    if panel.judges != "model":
        say(f"People judge in the studio (`stet serve`), at /evaluations/{evaluation.pk}/.")
    return evaluation
