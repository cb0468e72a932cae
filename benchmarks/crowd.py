"""Twenty people read and note while five features translate.

    python -m benchmarks.crowd [SCRIPT] [--team]

Four people have each work open in Korean while it is translated into Vietnamese: by the process
that serves their pages or, with --team, by one worker beside it. Exits with 1 on a miss.
"""

import argparse
import asyncio
import math
import random
import statistics
import sys
import time
from contextlib import AbstractContextManager, AsyncExitStack, nullcontext
from pathlib import Path

import httpx2
import psutil

from benchmarks import live_studio as studio
from benchmarks.visitor import COMMENT, REFRESH, Reading, Tally, Visitor

FEATURES, NOTES = 5, 200
ROLES = ("translator", "producer", "reviewer", "reviewer")
MOST_MILLISECONDS = 300

Guest = tuple[dict[str, str], Reading]
"""Someone's cookies, and what they came for."""


def annotate(work_id: int) -> list[Guest]:
    """Give a translated work its people, and the notes that they left before today."""
    from django.db import transaction
    from django.test import Client

    from review.anchoring import Range
    from review.services.notes import Author, Remark, store_note
    from studio import accounts
    from translation.models import Translation
    from translation.services.versions import version_rows

    translation = Translation.objects.get(work=work_id)
    version = translation.current
    assert version
    people = [
        accounts.invite(translation.work, f"Person {n} of work {work_id}", role).person
        for n, role in enumerate(ROLES)
    ]
    quotes = [
        (row, row.target.text.split()[0])
        for row in version_rows(version)
        if row.target and len(row.target.text) > 12 and not row.target.text[0].isspace()
    ]
    chance, notes = random.Random(work_id), []
    with transaction.atomic():
        for row, quote in chance.choices(quotes, k=NOTES):
            person, role = chance.choice(list(zip(people, ROLES, strict=True)))
            remark, where = (
                Remark(quote, COMMENT, "suspect"),
                Range(row.key, 0, row.key, len(quote)),
            )
            author = Author(person.name, role, person)
            notes.append(store_note(version, row.section, remark, where, author).pk)
    keyed = [(row.key, quote) for row, quote in quotes]
    reading, guests = Reading(work_id, translation.pk, version.pk, keyed, notes), []
    for person in people:
        client = Client()
        client.force_login(person)
        guests.append(({name: each.value for name, each in client.cookies.items()}, reading))
    return guests


async def visit(site: httpx2.URL, guests: list[Guest]) -> Tally:
    tally, over = Tally(), asyncio.Event()
    async with AsyncExitStack() as browsers, asyncio.TaskGroup() as group:
        for seed, (cookies, reading) in enumerate(guests):
            browser = httpx2.AsyncClient(
                base_url=site,
                cookies=cookies,
                timeout=60,
                trust_env=False,
                verify=False,
                # A browser retries when the server closes an idle connection, and httpx does not.
                limits=httpx2.Limits(keepalive_expiry=2),
            )
            visitor = Visitor(await browsers.enter_async_context(browser), reading, tally, seed)
            group.create_task(visitor.stay(over))
        await asyncio.to_thread(studio.finish_runs)
        over.set()
    return tally


def written() -> int:
    from review.models import Note, NoteEvent

    return sum(model.objects.exclude(person=None).count() for model in (Note, NoteEvent))


def percentile_95(times: list[float]) -> float:
    return sorted(times)[math.ceil(len(times) * 0.95) - 1]


def report(tally: Tally, stored: int) -> bool:
    kinds, targets = tally.milliseconds, studio.Targets()
    for kind, times in sorted(kinds.items()):
        middle, slow = statistics.median(times), percentile_95(times)
        print(f"  {kind}: {len(times)} requests, median {middle:.0f} ms, 95th {slow:.0f} ms")
    everything = [each for times in kinds.values() for each in times]
    awaited = [each for kind, times in kinds.items() if kind != REFRESH for each in times]
    print(f"95th percentile without the refreshes: {percentile_95(awaited):.0f} ms")
    slow = percentile_95(everything)
    targets.check(
        f"95th percentile of {len(everything)} requests: {slow:.0f} ms",
        slow < MOST_MILLISECONDS,
        f"under {MOST_MILLISECONDS} ms",
    )
    sent = len(kinds["Add a note"]) + len(kinds["Reply to a note"])
    targets.check(f"Notes and replies stored: {stored}", stored == sent > 0, f"all {sent}")
    targets.check(f"Errors: {len(tally.errors)}", not tally.errors, "none")
    for error in tally.errors[:10]:
        print(f"  {error}")
    return targets.missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=studio.FEATURE)
    parser.add_argument("--team", action="store_true", help="on PostgreSQL and Redis")
    arguments = parser.parse_args()

    def worker() -> AbstractContextManager[object]:
        return studio.running(*studio.STET, "worker") if arguments.team else nullcontext()

    with studio.scratch_home(), studio.team_services() if arguments.team else nullcontext():
        studio.open_database()
        works = studio.import_features(arguments.script, FEATURES)
        with studio.standin(latency=0), worker(), studio.serving():
            studio.start_runs(works, "ko", "quick")
            studio.finish_runs()
        guests = [guest for work in works for guest in annotate(work)]
        before = written()
        with studio.standin(studio.LATENCY), worker(), studio.serving() as (server, link):
            studio.start_runs(works, "vi", "standard")
            began = time.perf_counter()
            tally = asyncio.run(visit(httpx2.URL(link).join("/"), guests))
            seconds, process = time.perf_counter() - began, psutil.Process(server.pid)
            print(
                f"{len(guests)} people and {FEATURES} features for {seconds:.0f} s. The server "
                f"used {sum(process.cpu_times()[:2]):.0f} s of processor time, and "
                f"{process.memory_info().rss / 1e6:.0f} MB."
            )
        return report(tally, written() - before)


if __name__ == "__main__":
    sys.exit(main())
