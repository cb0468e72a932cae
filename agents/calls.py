"""Asking a role: each call is recorded and paid for once, and faulty replies go back."""

import hashlib
import json
from dataclasses import asdict
from decimal import Decimal

from django.conf import settings

from agents.engines import get_engine
from agents.engines.base import Reply, Request, Stop
from agents.models import Call, Response
from agents.pipeline.claims import Claim
from agents.roles.base import Malformed, P, R, Role

_REASONS = {
    Stop.TRUNCATED: "The model's reply was cut off.",
    Stop.TOO_LONG: "The text is too long for the model.",
    Stop.REFUSED: "The model refused this text.",
}
# Anthropic's prices for cached input, as shares of the price of fresh input.
_CACHE_READ, _CACHE_WRITE = 0.1, 1.25


class Unanswerable(Exception):
    """This much text got no usable reply, though a part of it might."""


class Stuck(Exception):
    """A request came back faulty as often as is allowed."""


def ask(claim: Claim, role: Role[P, R], packet: P, *, insist: bool = True) -> R:
    """Get a sound reply, sending faulty ones back with the reason.

    When the returns are used up, a person is asked. If `insist` is off or that person said to
    go on, the last well-formed reply is returned instead, faults and all.
    """
    seat = claim.version.seat
    faults: list[str] = []
    reply = None
    for attempt in range(claim.step.returns + 1):
        response = _respond(claim, role.request(packet, faults, seat.model, seat.effort), attempt)
        if response.stop != Stop.FINISHED:
            raise Unanswerable(_REASONS[Stop(response.stop)])
        try:
            reply = role.parse(response.text)
        except Malformed as error:
            faults = [str(error)]
            continue
        if not (faults := role.faults(packet, reply)):
            return reply
    if insist and not claim.step.lenient:
        raise Stuck(f"Sent back {claim.step.returns} times, and still faulty. {' '.join(faults)}")
    if reply is None:
        raise Malformed(faults[0])
    return reply


def _respond(claim: Claim, request: Request, attempt: int) -> Response:
    digest = hashlib.sha256(json.dumps(asdict(request), sort_keys=True).encode()).hexdigest()
    identity = {"step": claim.step, "attempt": attempt, "digest": digest}
    if stored := Response.objects.filter(call__in=Call.objects.filter(**identity)).first():
        return stored

    claim.check_wanted()
    with claim.writing():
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
    reply = get_engine(claim.step.run.engine).send(request)
    # The reply is paid for, so it is kept even if the claim has been lost meanwhile.
    response, _ = Response.objects.get_or_create(
        call=call, defaults={**asdict(reply), "text": storable(reply.text), "cost": _cost(reply)}
    )
    claim.note_progress()
    return response


def storable(text: str) -> str:
    """Databases refuse lone surrogates and NUL. The rest of a reply is kept as it came."""
    return text.replace("\x00", "").encode(errors="replace").decode()


def _cost(reply: Reply) -> Decimal | None:
    # A service may answer with a dated name, such as the requested one plus "-20261101".
    names = [name for name in settings.STET_PRICES if reply.model.startswith(name)]
    if not names:
        return None
    price_in, price_out = settings.STET_PRICES[max(names, key=len)]
    tokens_in = (
        reply.input_tokens
        + reply.cache_read_tokens * _CACHE_READ
        + reply.cache_write_tokens * _CACHE_WRITE
    )
    return Decimal(f"{(tokens_in * price_in + reply.output_tokens * price_out) / 1e6:.6f}")
