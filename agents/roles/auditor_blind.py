from agents.packets.blind import BlindPacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults
from agents.roles.detail import ReadBeat
from translation.screenplay.contracts import SceneContract


class Reading(Data):
    scene: Id
    intent: Phrase
    beats: list[ReadBeat]
    under_the_surface: list[Phrase] = []

    @property
    def contract(self) -> SceneContract:
        beats = tuple(read.beat for read in self.beats)
        return SceneContract(self.intent, must_survive=tuple(self.under_the_surface), beats=beats)


class Readings(Data):
    scenes: list[Reading]


def _faults(packet: BlindPacket, reply: Readings) -> list[str]:
    beats = {str(scene.key): scene.beats for scene in packet.scenes}
    faults = id_faults("scenes", [read.scene for read in reply.scenes], required=map(int, beats))
    for read in reply.scenes:
        given = [beat.start for beat in read.beats]
        faults += id_faults("beats", given, required=beats.get(read.scene, ()))
    return faults


# The same tier as the detail writer, or the two would rate emotion on different scales.
AUDITOR_BLIND = Role("auditor_blind", "strong", Readings, _faults)
