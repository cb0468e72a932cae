"""Simulated readers. Those of the source are asked in the same words, to be a fair baseline."""

from typing import Literal

from agents.packets.blind import ViewerPacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults
from translation.screenplay.contracts import Emotion, Feeling


class Felt(Data):
    beat: Id
    feeling: Literal[Feeling, "bored", "confused"]
    emotion: Emotion


class Told(Data):
    question: Id
    answer: Phrase


class Met(Data):
    condition: Id
    block: Id
    why: Phrase


class Reacted(Data):
    reactions: list[Felt]
    answers: list[Told] = []
    conditions_met: list[Met] = []
    summary: Phrase = ""


def _faults(packet: ViewerPacket, reply: Reacted) -> list[str]:
    beats = [start for scene in packet.scenes for start in scene.beats]
    keys = [key for scene in packet.scenes for key in scene.texts]
    met = reply.conditions_met
    return [
        *id_faults("beats", [felt.beat for felt in reply.reactions], required=beats),
        *id_faults("questions", [t.question for t in reply.answers], required=packet.questions),
        *id_faults("blocks", sorted({each.block for each in met}), optional=keys),
        *id_faults(
            "conditions",
            sorted({each.condition for each in met}),
            optional=range(1, len(packet.conditions) + 1),
        ),
    ]


AUDIENCE = Role("audience", "fast", Reacted, _faults)
SOURCE_AUDIENCE = Role("source_audience", "fast", Reacted, _faults, prompt="audience")
