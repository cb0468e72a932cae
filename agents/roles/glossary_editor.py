from agents.packets.locks import EditorPacket
from agents.roles.base import Data, Id, Role, id_faults


class Dropped(Data):
    drop: list[Id]


def _faults(packet: EditorPacket, reply: Dropped) -> list[str]:
    return id_faults("ids", sorted(set(reply.drop)), optional=range(1, len(packet.candidates) + 1))


GLOSSARY_EDITOR = Role("glossary_editor", "strong", Dropped, _faults)
