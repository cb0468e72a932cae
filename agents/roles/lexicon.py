from agents.packets.locks import LexiconPacket
from agents.roles.base import Data, Role, Text
from agents.roles.translator import Line, line_faults
from agents.roles.wording import choice_fault
from translation.screenplay.locked import PHRASES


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
    phrases = {
        str(number): wanted.source
        for number, wanted in enumerate(packet.wanted, 1)
        if wanted.kind in PHRASES
    }
    choices = (choice_fault(i.text, phrases[i.id]) for i in reply.items if i.id in phrases)
    faults = line_faults(reply.items, required=range(1, len(packet.wanted) + 1))
    return [*faults, *filter(None, choices)]


LEXICON = Role("lexicon", "strong", Lexicon, _faults)
