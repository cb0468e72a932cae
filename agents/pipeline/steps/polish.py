"""A second writer goes over a section, one step behind the relay, which does not wait for it."""

from dataclasses import replace

from agents.calls import ask
from agents.packets.writing import Context, PolisherPacket
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import Leg
from agents.roles.polisher import POLISHER
from translation.screenplay.model import Block


def run(claim: Claim) -> None:
    leg = Leg.begin(claim)

    def attempt(piece: list[Block]) -> None:
        told = leg.packet(piece)
        packet = PolisherPacket(
            replace(told, context=Context(told.context.answers, told.context.keep)),
            tuple(leg.rows[block.key] for block in piece),
        )
        if packet.keys:
            reply = ask(claim, POLISHER, packet, insist=False)
            leg.take(leg.unblocked(leg.entries_of(reply.written, packet.keys)))

    # A gap stays out, or a line that was refused once would be refused again.
    given_up = in_pieces([block for block in leg.blocks if leg.rows[block.key].target], attempt)
    # The scenes still rest on the contracts that their translator was told of.
    claim.finish({**leg.result(), "bases": {}, "unjudged": given_up})
