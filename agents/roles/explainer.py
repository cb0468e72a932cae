from agents.packets.locks import ExplainerPacket
from agents.roles.base import Data, Id, Role, Text, id_faults
from agents.roles.lexicon import Spelled


class Explanation(Data):
    id: Id
    reason: Text
    query: Text = ""
    spellings: list[Spelled]


class Explained(Data):
    items: list[Explanation]


def _faults(packet: ExplainerPacket, reply: Explained) -> list[str]:
    given = [item.id for item in reply.items]
    return id_faults("ids", given, required=[lock.id for lock in packet.locks])


EXPLAINER = Role("explainer", "fast", Explained, _faults)
