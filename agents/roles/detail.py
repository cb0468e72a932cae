from typing import Literal

from agents.packets.analysis import SourcePacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults, key_of
from translation.screenplay.contracts import Beat, Emotion, FactKind, Feeling


class ReadBeat(Data):
    start: Id
    what: Phrase
    feeling: Feeling
    emotion: Emotion

    @property
    def beat(self) -> Beat:
        return Beat(key_of(self.start), self.what, self.feeling, self.emotion)


class Marked(Data):
    kind: Literal["joke", "subtext", "preserve"]
    block: Id
    quote: Phrase
    note: Phrase


class Entered(Data):
    kind: FactKind
    subject: Phrase
    fact: Phrase


class SceneDetail(Data):
    scene: Id
    opening: Phrase
    intent: Phrase
    setting: Literal["none", "interior", "exterior", "both"] = "none"
    beats: list[ReadBeat]
    marks: list[Marked] = []
    ledger: list[Entered] = []


class Detail(Data):
    scenes: list[SceneDetail]


def _faults(packet: SourcePacket, reply: Detail) -> list[str]:
    keys = {str(scene.key): scene.texts for scene in packet.scenes}
    beatless = [
        entry.scene
        for entry in reply.scenes
        if not any(key_of(beat.start) in keys.get(entry.scene, ()) for beat in entry.beats)
    ]
    given = [entry.scene for entry in reply.scenes]
    faults = id_faults("scenes", given, required=map(int, keys))
    return faults + id_faults("lists of beats, in scenes", [], empty=beatless)


DETAIL = Role("detail", "strong", Detail, _faults)
