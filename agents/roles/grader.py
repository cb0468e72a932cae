from agents.packets.judging import GraderPacket
from agents.roles.base import Data, Id, Role, id_faults
from review.screening import Grade


class Mark(Data):
    id: Id
    grade: Grade


class Marks(Data):
    grades: list[Mark]


def _faults(packet: GraderPacket, reply: Marks) -> list[str]:
    given = [mark.id for mark in reply.grades]
    return id_faults("ids", given, required=[asked.id for asked in packet.answers])


GRADER = Role("grader", "fast", Marks, _faults)
