"""Asking a role: each call is recorded and paid for once, and faulty replies go back."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from agents.answerers import answerer_of
from agents.budget import reserve
from agents.engines import get_engine
from agents.engines.base import MAX_TOKENS, Halt, Reply, Request, Stop, Transient
from agents.layout import tokens
from agents.models import Call, Response
from agents.pipeline.claims import Claim
from agents.prices import cost_of
from agents.roles.base import Malformed, P, R, Role
from translation.phrases import phrase
from translation.services.outages import patiently

MOST_RETURNS = 3
CUT_BY_BUDGET = phrase(
    "A reply was longer than the rest of the budget allows. Raise the budget to go on."
)
ANSWERED_TWICE = "Another worker's reply was stored first."

_REASONS = {
    Stop.TRUNCATED: phrase("The model's reply was cut off."),
    Stop.TOO_LONG: phrase("The text is too long for the model."),
    Stop.REFUSED: phrase("The model refused this text."),
}


class Unanswerable(Exception):
    """This much text got no usable reply, though a part of it might."""


class Stuck(Exception):
    """A request came back faulty as often as is allowed."""

    def __init__(self, faults: Sequence[str], details: dict[str, Any]) -> None:
        opening = phrase(
            "Sent back {most_returns} times, and still faulty.", most_returns=MOST_RETURNS
        )
        more = " " + phrase("And {count} more.", count=len(faults) - 3) if len(faults) > 3 else ""
        super().__init__(f"{opening} {' '.join(faults[:3])}{more}")
        self.details = details


def ask(
    claim: Claim,
    role: Role[P, R],
    packet: P,
    *,
    vet: Callable[[R], list[str]] = lambda reply: [],
    insist: bool = True,
) -> R:
    """Get a sound reply, sending faulty ones back with the reason. `vet` finds further faults.

    When the returns are used up, a person is asked. If `insist` is off or that person said to
    go on, the last well-formed reply is returned instead, faults and all.
    """
    asked = answerer_of(claim.step, role.name)
    request = role.request(packet, [], asked.model, asked.effort)
    name = _digest(request)
    # When a person asks to try again, the attempts count on, so that none is answered from store.
    first = claim.step.inputs.get("retried", []).count(name) * (MOST_RETURNS + 1)
    reply = None
    for attempt in range(first, first + MOST_RETURNS + 1):
        response = _respond(claim, request, attempt)
        if response.stop != Stop.FINISHED:
            raise Unanswerable(_REASONS[Stop(response.stop)])
        try:
            reply = role.parse(response.text)
        except Malformed as error:
            faults = [str(error)]
        else:
            if not (faults := role.faults(packet, reply) + vet(reply)):
                return reply
        request = role.request(packet, faults, asked.model, asked.effort)
    if insist and not claim.step.lenient:
        raise Stuck(faults, {"request": name, "reply": reply and reply.model_dump()})
    if reply is None:
        raise Malformed(faults[0])
    return reply


def _digest(request: Request) -> str:
    return hashlib.sha256(json.dumps(asdict(request), sort_keys=True).encode()).hexdigest()


def _respond(claim: Claim, request: Request, attempt: int) -> Response:
    identity = {"step": claim.step, "attempt": attempt, "digest": _digest(request)}
    if stored := Response.objects.filter(call__in=Call.objects.filter(**identity)).first():
        return stored

    claim.check_wanted()
    engine = get_engine(answerer_of(claim.step, request.role).engine)
    model = engine.model_for(request.role, request.tier, request.model)
    with claim.writing():
        longest = reserve(claim, request, model) if engine.is_metered else 0
        call, _ = Call.objects.get_or_create(
            defaults={
                "role": request.role,
                "requested_model": request.model,
                "requested_effort": request.effort,
                "system": request.system,
                "prompt": request.prompt,
                "schema": request.schema,
            },
            **identity,
        )
    try:
        reply = engine.send(replace(request, max_tokens=longest))
    except Transient as error:
        if error.received is not None:
            used = tokens(request.system + request.prompt), tokens(error.received)
            _waste(call, Reply("", input_tokens=used[0], output_tokens=used[1]), model, str(error))
        raise
    reply = replace(
        reply, text=engine.without_key(reply.text), model=engine.without_key(reply.model or "")
    )
    if reply.stop is Stop.TRUNCATED and 0 < longest < MAX_TOKENS:
        _waste(call, reply, model, CUT_BY_BUDGET)
        raise Halt(CUT_BY_BUDGET)
    fields = {**asdict(reply), "text": storable(reply.text), "cost": cost_of(reply, model)}
    # The reply is paid for, so it is kept even if the claim has been lost meanwhile.
    # On a full disk it waits here for room, and this worker pays for nothing more until then.
    response, first = patiently(
        lambda: Response.objects.get_or_create(call=call, defaults=fields), claim.explain
    )
    if not first:
        _waste(call, reply, model, ANSWERED_TWICE)
    claim.note_progress()
    return response


def _waste(call: Call, paid_for: Reply, model: str, cause: str) -> None:
    if cost := cost_of(paid_for, model):
        patiently(lambda: call.waste.create(cost=cost, cause=cause))


def storable(text: str) -> str:
    """Databases refuse lone surrogates and NUL. The rest of a reply is kept as it came."""
    return text.replace("\x00", "").encode(errors="replace").decode()
