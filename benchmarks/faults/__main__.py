"""Inject faults into a real studio while people work in it, and check that nothing was lost."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from .checks import CHECKS
from .trial import Outcome, trial

SETUPS = ("default", "team")


def report(outcome: Outcome, wanted: int) -> bool:
    """Print the counts, and return whether everything held."""
    for kind in sorted(outcome.hits | outcome.misses):
        print(f"  {kind:28} {outcome.hits[kind]:5} hit {outcome.misses[kind]:4} missed")
    print(f"  {outcome.hits.total()} of {wanted} faults hit something.")
    if not outcome.evidence.full_disks:
        print("  No disk was filled. That takes the right to mount a tmpfs.")
    versions = outcome.evidence.records.rows(
        "SELECT origin, count(*) FROM translation_version GROUP BY origin ORDER BY origin"
    )
    print(f"  Versions: {', '.join(f'{count} {origin}' for origin, count in versions)}.")
    held = outcome.hits.total() > 0
    for name, check in CHECKS.items():
        examined, problems = check(outcome.evidence)
        status = "FAILED" if problems else "passed" if examined else "not run"
        print(f"  {name:28} {examined:5} examined, {status}")
        print(*(f"    {problem}\n" for problem in problems[:10]), sep="", end="", flush=True)
        held = held and status == "passed"
    return held


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=240, help="shared between the set-ups")
    parser.add_argument("--setup", choices=SETUPS, help="default: one after the other")
    arguments = parser.parse_args()
    setups = [arguments.setup] if arguments.setup else SETUPS
    if arguments.faults < len(setups):
        parser.error("give at least one fault for each set-up")
    held = True
    for position, setup in enumerate(setups):
        folder, began = Path(tempfile.mkdtemp(prefix="stet-faults-")), time.monotonic()
        faults = len(range(position, arguments.faults, len(setups)))
        print(f"The {setup} set-up, seed {arguments.seed}. Log: {folder / 'log'}", flush=True)
        with trial(folder, team=setup == "team", seed=arguments.seed, faults=faults) as outcome:
            held &= report(outcome, faults)
        print(f"  {time.monotonic() - began:.0f} s")
    return 0 if held else 1


sys.exit(main())
