"""Time 8 features with 4 workers and with 1, on a throwaway PostgreSQL and Redis.

    python -m benchmarks.scaling [SCRIPT] [--profile PROFILE]

Each worker has one slot, and a call takes 2 s. Exits with 1 if the target is missed.
"""

import argparse
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from agents.stages import PROFILES
from benchmarks import live_studio as studio

FEATURES, WORKERS, LEAST_GAIN = 8, 4, 3.5
CALL_LIMIT = 16


def translate(script: Path, profile: str, workers: int) -> tuple[float, int]:
    """Seconds from the order to the end of the last run, and the calls that it took."""
    from django.core.management import call_command

    from agents.models import Response

    call_command("flush", interactive=False)
    with ExitStack() as stack:
        command = (*studio.STET, "worker", "--slots", "1")
        team = [stack.enter_context(studio.running(*command)) for _ in range(workers)]
        for worker in team:
            studio.wait_until_idle(worker)
        works = studio.import_features(script, FEATURES)
        studio.start_runs(works, "ko", profile)
        began = time.perf_counter()
        studio.finish_runs()
        seconds, calls = time.perf_counter() - began, Response.objects.count()
        processor = sum(sum(psutil.Process(worker.pid).cpu_times()[:2]) for worker in team)
    print(
        f"With {workers}: {seconds:.1f} s for {calls} calls, and {processor:.0f} s of the "
        "workers' processor time",
        flush=True,
    )
    return seconds, calls


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=studio.FEATURE)
    parser.add_argument("--profile", choices=PROFILES, default="quick")
    arguments = parser.parse_args()
    with studio.scratch_home(), studio.team_services():
        os.environ["STET_CONCURRENCY"] = str(CALL_LIMIT)
        studio.open_database()
        with studio.standin(studio.LATENCY):
            many, calls = translate(arguments.script, arguments.profile, WORKERS)
            one, calls_alone = translate(arguments.script, arguments.profile, 1)
    targets = studio.Targets()
    gain = one / many
    targets.check(f"{gain:.2f} times as fast", gain >= LEAST_GAIN, f"at least {LEAST_GAIN}")
    targets.check(f"Calls: {calls} and {calls_alone}", calls == calls_alone, "the same")
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
