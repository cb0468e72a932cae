"""The faults. Each returns whether it hit something, and only those are counted."""

import math
import random
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from .browser import Network
from .model import MISHAPS, Model
from .rig import Process, Rig, within

_PATIENCE = 45
_TRIES = 4
_LONGER_THAN_A_LEASE = 15
_PLAIN_MESSAGE = "disk is full"


class Injector:
    def __init__(self, rig: Rig, model: Model, network: Network) -> None:
        self.rig, self.model, self.network = rig, model, network
        self.hits: Counter[str] = Counter()
        self.misses: Counter[str] = Counter()
        self.kills: dict[str, float] = {}
        """By the key of a process, when it was killed."""
        self.full_disks: list[tuple[float, float]] = []
        self.kinds: dict[str, Callable[[random.Random], bool]] = {
            "kill the server": self.kill_server,
            "deliver a step twice": self.deliver_twice,
            "lose the answer to a form": self.lose_answer,
            **{kind: partial(model.misbehave, kind, patience=_PATIENCE) for kind in MISHAPS},
        }
        if rig.team:
            self.kinds |= {"kill a worker": self.kill_worker, "restart Redis": self.restart_redis}
        if rig.disk.can_fill:
            self.kinds["fill the disk"] = self.fill_disk

    def inject(self, seed: int, faults: int | None, pace: float) -> None:
        """Deal the kinds from a shuffled pack, or with no number, one of each. They overlap."""
        faults = faults or len(self.kinds)
        chance, turns = random.Random(seed), defaultdict[str, threading.Lock](threading.Lock)
        plan: list[str] = []
        while len(plan) < faults:
            plan += chance.sample(list(self.kinds), len(self.kinds))

        def strike(kind: str, own: random.Random) -> None:
            try:
                for _ in range(_TRIES):
                    hit = self.kinds[kind](own)
                    (self.hits if hit else self.misses)[kind] += 1
                    self.rig.note(f"{kind}: {'hit' if hit else 'missed'}")
                    if hit:
                        return
            finally:
                turns[kind].release()

        with ThreadPoolExecutor(len(self.kinds)) as pool:
            struck = []
            for kind in plan[:faults]:
                time.sleep(chance.uniform(0, 2 * pace))
                turns[kind].acquire()
                struck.append(pool.submit(strike, kind, random.Random(chance.random())))
        for each in struck:
            each.result()

    def kill_server(self, chance: random.Random) -> bool:
        server, network = self.rig.server, self.network
        if not self.rig.team:
            self._let_it_work(server)
        # Half of the time it waits for a form, which is in flight for far less long than a step.
        for_form = self.rig.team or chance.random() < 0.5
        busy = (lambda: network.in_flight) if for_form else server.steps_in_hand
        within(_PATIENCE, busy, every=0.005)
        time.sleep(chance.uniform(0, 0.08 if for_form else 1))
        sent = set(network.in_flight)
        began, steps = time.time(), self._kill_and_start(server, chance)
        while within(120, lambda: self.rig.is_serving() or server.exit_code) and server.exit_code:
            # A studio does not start on a full disk, so whoever runs it tries again. It exits
            # with 2 if PostgreSQL refuses the connection itself ("could not write init file").
            was_full = any(ended > began for _, ended in self.full_disks)
            if server.exit_code not in (1, 2) or not was_full:
                raise RuntimeError("The server did not start again.")
            server.start()
        return bool(steps or sent & network.cut_off)

    def kill_worker(self, chance: random.Random) -> bool:
        victim = chance.choice(self.rig.workers)
        self._let_it_work(victim)
        within(_PATIENCE, victim.steps_in_hand)
        time.sleep(chance.uniform(0, 0.6))
        return bool(self._kill_and_start(victim, chance))

    def _let_it_work(self, process: Process) -> None:
        """Otherwise most kills would find it still importing the SDK, with nothing at stake."""
        ledger = self.model.ledger
        within(_PATIENCE, lambda: sum(a.key == process.key for a in ledger) > 5, every=0.2)

    def _kill_and_start(self, process: Process, chance: random.Random) -> int:
        """Returns how many steps died with it."""
        process.kill()
        self.kills[process.key], steps = time.time(), process.steps_in_hand()
        time.sleep(chance.uniform(0, 1))
        process.start()
        return steps

    def restart_redis(self, chance: random.Random) -> bool:
        def working() -> bool:
            return any(worker.steps_in_hand() for worker in self.rig.workers)

        hit = within(_PATIENCE, working)
        self.rig.redis.process.kill()
        time.sleep(chance.uniform(0, 3))
        self.rig.redis.restart()
        return hit

    def deliver_twice(self, chance: random.Random) -> bool:
        order, draft = self.rig.folder / "repeat", self.rig.folder / "draft"
        draft.write_text(str(chance.choice([0, 0, 0.3, 2])))
        draft.rename(order)
        within(_PATIENCE, lambda: not order.exists())
        order.unlink(missing_ok=True)
        taken = list(self.rig.folder.glob("repeat.*"))
        hit = taken and within(10, lambda: self.rig.deliveries()[taken[0].suffix[1:]] > 1, every=1)
        for each in taken:
            each.unlink()
        return bool(hit)

    def lose_answer(self, chance: random.Random) -> bool:
        before = self.network.lost
        self.network.losing.release()
        within(_PATIENCE, lambda: self.network.lost > before)
        return not self.network.losing.acquire(blocking=False)

    def fill_disk(self, chance: random.Random) -> bool:
        def refusals() -> int:
            return self.network.answers[507] + self.rig.log.read_text().count(_PLAIN_MESSAGE)

        within(_PATIENCE, lambda: any(each.steps_in_hand() for each in self.rig.processes))
        if not self.rig.team:
            # Otherwise SQLite would go on writing over the old pages of its log, needing no room.
            self.rig.records.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        before, began = refusals(), time.time()
        self.full_disks.append((began, math.inf))
        with self.rig.disk.full():
            time.sleep(chance.choice([2, 3, 5, _LONGER_THAN_A_LEASE]))
        self.full_disks[-1] = (began, time.time())
        return refusals() > before
