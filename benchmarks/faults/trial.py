"""One set-up from start to end: people work, faults strike, and the runs are seen out."""

import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .browser import Browser, Network
from .checks import Evidence
from .injection import Injector
from .model import Model
from .people import PEOPLE, Acknowledged, Producer
from .records import UNREADABLE
from .rig import Rig, within

_SECONDS_TO_FINISH = 240
_STEPS_BY_STATUS = "SELECT status, count(*) FROM agents_step GROUP BY status"


class Outcome(NamedTuple):
    hits: Counter[str]
    misses: Counter[str]
    evidence: Evidence


@contextmanager
def trial(
    folder: Path, *, team: bool, seed: int, faults: int | None, works: int = 3, pace: float = 2
) -> Iterator[Outcome]:
    """The database lasts until the block ends. Stet's log stays in `folder`."""
    with ExitStack() as stack:
        model = Model(seed)
        stack.callback(model.server.stop)
        rig = Rig(stack, folder, model.server.url, team=team)
        network, took = Network(rig.port), Acknowledged()
        people = [
            PEOPLE[role](work, Browser(network, session), rig.records, took, f"{seed}{work}{role}")
            for work, role, session in rig.cast(works)
        ]
        rig.start()
        injector, leaving = Injector(rig, model, network), threading.Event()
        evidence = Evidence(
            rig.records,
            took,
            model.ledger,
            injector.kills,
            injector.full_disks,
            network,
            rig.deaths,
        )

        def watch() -> None:
            while not leaving.wait(1):
                with suppress(*UNREADABLE):
                    evidence.look_at_sections()
                    steps = dict(rig.records.rows(_STEPS_BY_STATUS))
                    rig.note(f"{len(model.ledger)} requests so far. Steps: {steps}")

        def settled() -> bool:
            tended = [each.tend() for each in people if isinstance(each, Producer)]
            return not any(tended)

        with ThreadPoolExecutor(len(people) + 1) as pool:
            living = [pool.submit(watch), *(pool.submit(each.live, leaving) for each in people)]
            try:
                within(120, people[0].current, every=0.5)
                injector.inject(seed, faults, pace)
                # A short run must still give each check something to examine.
                within(60, lambda: took.notes and took.replies and took.edits and took.approvals)
                leaving.set()
                within(120, lambda: all(each.done() for each in living))
            finally:
                leaving.set()
                network.closed = not all(each.done() for each in living)
        for each in living:
            each.result()
        within(_SECONDS_TO_FINISH, settled, every=1)
        evidence.look_at_sections()
        rig.stop()
        yield Outcome(injector.hits, injector.misses, evidence)
