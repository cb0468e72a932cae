from agents.packets.analysis import SourcePacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults


class Stretch(Data):
    first_scene: Id
    summary: Phrase


class Function(Data):
    scene: Id
    function: Phrase


class Plant(Data):
    block: Id
    quote: Phrase
    payoff_block: Id
    payoff_quote: Phrase = ""
    link: Phrase


class Twist(Data):
    block: Id
    reveals: Phrase


class Structure(Data):
    sequences: list[Stretch]
    scenes: list[Function]
    setups: list[Plant]
    twists: list[Twist]


def _faults(packet: SourcePacket, reply: Structure) -> list[str]:
    given = [entry.scene for entry in reply.scenes]
    return id_faults("scenes", given, required=[scene.key for scene in packet.scenes])


STRUCTURE = Role("structure", "strong", Structure, _faults)
