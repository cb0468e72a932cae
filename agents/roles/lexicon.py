from agents.packets.locks import LexiconPacket
from agents.roles.base import Data, Role, Text
from agents.roles.translator import Line, line_faults


class Spelled(Data):
    text: Text
    back_translation: Text = ""


class Rendering(Line):
    back_translation: Text = ""
    reason: Text = ""
    query: Text = ""
    alternatives: list[Spelled] = []


class Lexicon(Data):
    items: list[Rendering]


def _faults(packet: LexiconPacket, reply: Lexicon) -> list[str]:
    return line_faults(reply.items, required=range(1, len(packet.wanted) + 1))


LEXICON = Role("lexicon", "strong", Lexicon, _faults)
