from typing import Literal

from agents.packets import LexiconPacket
from agents.roles.base import Data, Role, Text
from agents.roles.translator import Line, line_faults


class Rendering(Line):
    reason: Text = ""


class Recurring(Data):
    kind: Literal["name", "term"]
    source: Text
    target: Text
    reason: Text = ""


class Lexicon(Data):
    items: list[Rendering]
    recurring: list[Recurring] = []


def _faults(packet: LexiconPacket, reply: Lexicon) -> list[str]:
    return line_faults(reply.items, required=range(1, len(packet.wanted) + 1))


LEXICON = Role("lexicon", "strong", Lexicon, _faults)
