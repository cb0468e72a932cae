from agents.packets.analysis import DirectorPacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults
from agents.roles.detail import ReadBeat


class Directed(Data):
    scene: Id
    must_survive: list[Phrase]
    corrected_beats: list[ReadBeat] = []


class Direction(Data):
    scenes: list[Directed]


def _faults(packet: DirectorPacket, reply: Direction) -> list[str]:
    given = [entry.scene for entry in reply.scenes]
    return id_faults("scenes", given, required=[scene.key for scene in packet.scenes])


DIRECTOR = Role("director", "strong", Direction, _faults)
