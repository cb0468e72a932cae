from typing import Literal

from agents.packets.blind import ViewerPacket
from agents.roles.base import Data, Phrase, Role

INVESTORS = {
    "Studio executive": "You need a wide release to pay back, and look for a hook and star parts.",
    "Streaming buyer": "You buy for a catalogue, and ask whether viewers stay past ten minutes.",
    "Public fund assessor": "You back work of cultural worth, with a voice of its own.",
    "Independent distributor": "You release few films, and must see the trailer and the audience.",
    "Private financier": "New to film, you weigh cost, risk and a story you can retell.",
}


class Appraised(Data):
    reasons: list[Phrase]
    verdict: Literal["invest", "undecided", "decline"]


def _faults(packet: ViewerPacket, reply: Appraised) -> list[str]:
    return [] if any(reply.reasons) else ["Give at least one reason."]


INVESTOR = Role("investor", "fast", Appraised, _faults)
