"""Asking a live service for one small reply in each role's schema. No script is sent."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from django.conf import settings

from agents.calls import storable
from agents.engines.base import Engine, Rejected, Reply, Request, Stop, Transient
from agents.layout import tokens
from agents.prices import cost_of
from agents.roles.base import Malformed, Role

SYSTEM = "You are checking that a JSON schema works. Reply with JSON only."
# The schema is not repeated here, so a service that ignores it cannot pass by luck.
PROMPT = """\
<schema_trial>
Make up a very short example in the required format, about a film scene in which a woman waits \
for a ferry. Put exactly one item in every list, at most four words in every text, and 1 for \
every number and id.
</schema_trial>"""
MAX_TOKENS = 1_000
TRIES = 3

_USUAL_REPLY_TOKENS = 150
_OVERHEAD_TOKENS = 200
"""An allowance for the instructions that a service puts around a schema."""
_LONGEST_WAIT_SECONDS = 60
_ABOUT_THE_REQUEST = (400, 422)


class Outcome(StrEnum):
    VALID = "accepted and valid"
    REFUSED = "refused"
    CUT_OFF = "cut off"
    INVALID = "invalid"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Tried:
    role: Role[Any, Any]
    outcome: Outcome
    detail: str = ""
    reply: Reply | None = None


class Trial:
    def __init__(self, engine: Engine, *, model: str, effort: str, max_tokens: int) -> None:
        self._engine = engine
        self._model, self._effort, self._max_tokens = model, effort, max_tokens
        self._costs: list[Decimal | None] = []

    @property
    def cost(self) -> Decimal | None:
        """What has been spent so far, or None if a model has no price."""
        return _total(self._costs)

    def model_for(self, role: Role[Any, Any]) -> str:
        return self._engine.model_for(role.name, "fast", self._model)

    def estimate(self, roles: Sequence[Role[Any, Any]]) -> tuple[Decimal, Decimal] | None:
        """The likely cost, and the cost if every reply reaches the limit."""
        likely, most = (
            _total([self._cost_at(role, written) for role in roles])
            for written in (min(_USUAL_REPLY_TOKENS, self._max_tokens), self._max_tokens)
        )
        return None if likely is None or most is None else (likely, most)

    def attempt(self, role: Role[Any, Any]) -> Tried:
        """Raises Halt where no other role would fare better, as with a bad key or model."""
        try:
            reply = self._send(role)
        except Transient as error:
            return Tried(role, Outcome.NOT_RUN, f"Tried {TRIES} times. {error}")
        except Rejected as error:
            if error.status not in _ABOUT_THE_REQUEST:
                raise
            return Tried(role, Outcome.REFUSED, error.said)
        self._costs.append(cost_of(reply, self.model_for(role)))

        if reply.stop is Stop.TRUNCATED:
            return Tried(role, Outcome.CUT_OFF, f"The limit was {self._max_tokens} tokens.", reply)
        if reply.stop is not Stop.FINISHED:
            return Tried(role, Outcome.REFUSED, f"The stop reason was “{reply.stop}”.", reply)
        try:
            role.parse(reply.text)
        except Malformed as error:
            return Tried(role, Outcome.INVALID, str(error), reply)
        return Tried(role, Outcome.VALID, reply=reply)

    def fixture(self, role: Role[Any, Any], reply: Reply) -> str:
        """A reply as the JSON file that tests replay. It holds no header and no address."""
        saved = {
            "role": role.name,
            "engine": self._engine.name,
            "model": self._engine.without_key(reply.model),
            "effort": reply.effort,
            "stop": reply.stop,
            "reply": self._engine.without_key(reply.text),
            "schema": role.schema,
        }
        return storable(json.dumps(saved, ensure_ascii=False, indent=2)) + "\n"

    def _send(self, role: Role[Any, Any]) -> Reply:
        asked = (self._model, self._effort, self._max_tokens)
        request = Request(role.name, "fast", SYSTEM, PROMPT, role.schema, *asked)
        failures = 0
        while True:
            try:
                return self._engine.send(request)
            except Transient as error:
                if error.received is not None:
                    self._costs.append(self._cost_at(role, tokens(error.received)))
                if (failures := failures + 1) == TRIES:
                    raise
                wait = max(settings.STET_BACKOFF_SECONDS * failures, error.retry_after)
                time.sleep(min(wait, _LONGEST_WAIT_SECONDS))

    def _cost_at(self, role: Role[Any, Any], written: int) -> Decimal | None:
        read = tokens(f"{SYSTEM}{PROMPT}{role.schema}") + _OVERHEAD_TOKENS
        return cost_of(Reply("", input_tokens=read, output_tokens=written), self.model_for(role))


def _total(costs: Sequence[Decimal | None]) -> Decimal | None:
    return None if None in costs else sum(filter(None, costs), Decimal(0))
