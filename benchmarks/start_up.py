"""Time the default studio from its command to its first page, and weigh it when it is idle.

    python -m benchmarks.start_up

Exits with 1 if a target is missed.
"""

import compileall
import statistics
import sys
import time
from typing import NamedTuple

import httpx2
import psutil

from benchmarks.live_studio import ROOT, Targets, scratch_home, serving

TRIES, IDLE_SECONDS = 5, 3
MOST_SECONDS, MOST_MEGABYTES = 3, 200


class Start(NamedTuple):
    seconds: float
    processor: float
    megabytes: float


def start() -> Start:
    with httpx2.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
        began = time.perf_counter()
        with serving() as (server, link):
            page = browser.get(link).raise_for_status()
            seconds, process = time.perf_counter() - began, psutil.Process(server.pid)
            processor = sum(process.cpu_times()[:2])
            if page.url.path != "/":
                sys.exit(f"Signing in led to {page.url.path}, and not to the home page.")
            time.sleep(IDLE_SECONDS)
            family = [process, *process.children(recursive=True)]
            return Start(seconds, processor, sum(each.memory_info().rss for each in family) / 1e6)


def main() -> int:
    # As pip does when it installs. Without it, each start would compile the source again.
    for package in ("studio", "agents", "review", "translation"):
        compileall.compile_dir(ROOT / package, quiet=1)
    first, later, targets = [], [], Targets()
    for _ in range(TRIES):
        with scratch_home():
            first.append(start())
            later.append(start())
    for name, starts in (("First start", first), ("Later start", later)):
        seconds, processor, _ = map(statistics.median, zip(*starts, strict=True))
        slowest = max(each.seconds for each in starts)
        targets.check(
            f"{name}: {seconds:.2f} s, slowest {slowest:.2f} s, processor {processor:.2f} s",
            seconds < MOST_SECONDS,
            f"under {MOST_SECONDS} s",
        )
    most = max(each.megabytes for each in first + later)
    targets.check(f"Idle: {most:.0f} MB", most < MOST_MEGABYTES, f"under {MOST_MEGABYTES} MB")
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
