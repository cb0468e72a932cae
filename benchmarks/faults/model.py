"""The model server: the stand-in, misbehaving on order, with a ledger of what it was asked."""

import hashlib
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

standin = import_module("tests.standin")
ROLES = import_module("tests.standin.replies").REPLIES

MISHAPS: dict[str, Callable[[Any, random.Random], Any]] = {
    "429": lambda usual, _: standin.Fail(429, "rate_limit_error", headers={"retry-after": "1"}),
    "529": lambda usual, chance: chance.choice(
        [standin.Fail(529, "overloaded_error"), standin.Say(usual, error_event="overloaded_error")]
    ),
    "cut stream": lambda usual, chance: chance.choice(
        [standin.Say(usual, cut=True), standin.Say(usual, stop=None)]
    ),
    "hang": lambda usual, chance: standin.Say(usual, hang=chance.choice(["start", "midway"])),
    "invalid JSON": lambda usual, chance: chance.choice(
        [
            standin.Say(standin.Say(usual).text[:-2]),
            standin.Say(usual, garbage='{"type": "mess'),
            standin.Say(usual, garbage="[]"),
        ]
    ),
    "529, eight times in a row": lambda usual, _: standin.Fail(529, "overloaded_error"),
}
_TRIES_BEFORE_A_PAUSE = 8


def fingerprint(role: str, system: str, prompt: str) -> str:
    return hashlib.sha256(f"{role}\n{system}\n{prompt}".encode()).hexdigest()


@dataclass
class Asked:
    serial: int
    """Sent back as the count of input tokens, so a stored reply says which request it answers."""
    fingerprint: str
    key: str
    at: float
    whole: bool = False
    """Whether it was given a complete reply."""


@dataclass
class _Order:
    kind: str
    chance: random.Random
    taken: threading.Event = field(default_factory=threading.Event)


class Model:
    def __init__(self, seed: int) -> None:
        self.ledger: list[Asked] = []
        self._chance = random.Random(seed)
        self._orders: list[_Order] = []
        self._shunned: dict[str, list[_Order]] = {}
        self._lock = threading.Lock()
        self.server = standin.StandIn().start()
        for role in ROLES:
            self.server.script(role, self._reply)

    def misbehave(self, kind: str, chance: random.Random, patience: float) -> bool:
        """Spoil the next request. Returns whether one came."""
        order = _Order(kind, chance)
        self._orders.append(order)
        order.taken.wait(patience)
        with self._lock:
            self._orders = [other for other in self._orders if other is not order]
            return order.taken.is_set()

    def _reply(self, seen: Any) -> Any:
        at, name = time.time(), fingerprint(seen.role, seen.system, seen.prompt)
        with self._lock:
            asked = Asked(len(self.ledger) + 1, name, seen.key, at)
            self.ledger.append(asked)
            order, latency = self._order_for(name), self._chance.uniform(0.1, 0.9)
        usual = seen.usual_reply()
        reply = MISHAPS[order.kind](usual, order.chance) if order else standin.Say(usual)
        if isinstance(reply, standin.Say):
            reply.tokens_in = asked.serial
            asked.whole = reply == standin.Say(reply.content, tokens_in=asked.serial)
            time.sleep(latency)
        return reply

    def _order_for(self, name: str) -> _Order | None:
        if self._shunned.get(name):
            return self._shunned[name].pop()
        if not self._orders:
            return None
        order = self._orders.pop(0)
        order.taken.set()
        if order.kind == "529, eight times in a row":
            self._shunned[name] = [order] * (_TRIES_BEFORE_A_PAUSE - 1)
        return order
