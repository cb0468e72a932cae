from typing import Literal

from agents.packets.writing import ReviserPacket
from agents.roles.base import Data, Id, Role, Text, id_faults
from agents.roles.translator import Written, line_faults


class NoteAnswer(Data):
    note: Id
    outcome: Literal["fixed", "kept"]
    reason: Text
    changed: list[Id] = []


class Revised(Written):
    answers: list[NoteAnswer]


def _faults(packet: ReviserPacket, reply: Revised) -> list[str]:
    return line_faults(reply.blocks, optional=packet.keys) + id_faults(
        "answers to notes",
        [answer.note for answer in reply.answers],
        required=[note.id for note in packet.notes],
        empty=[a.note for a in reply.answers if a.outcome == "kept" and not a.reason.strip()],
    )


REVISER = Role("reviser", "strong", Revised, _faults)
