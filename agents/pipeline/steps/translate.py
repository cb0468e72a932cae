"""Translate one section, knowing the one before it and none after."""

from agents.calls import ask
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import Leg
from agents.roles.translator import TRANSLATOR
from translation.screenplay.model import Block

LEFT_OUT = "The model left this out of every reply."


def run(claim: Claim) -> None:
    leg = Leg(claim)

    def attempt(piece: list[Block]) -> None:
        packet = leg.packet(piece)
        if packet.keys:
            reply = ask(claim, TRANSLATOR, packet)
            leg.write(packet.keys, reply.blocks, reply.losses)

    given_up = in_pieces(leg.blocks, attempt)
    for key in leg.packet(leg.blocks).keys:
        if not leg.row(key).target:
            leg.leave_gap(key, given_up.get(key, LEFT_OUT))
    claim.finish(leg.result())
