from typing import Any, Literal

from agents.packets.versus import BaselinePacket, JudgePacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults
from agents.roles.translator import TRANSLATOR, Line, line_faults


class Rendered(Data):
    """The translator's own form of reply, so that neither is favoured by it."""

    blocks: list[Line]


class Preference(Data):
    id: Id
    reason: Phrase = ""
    better: Literal["A", "B", "tie"]
    leaves_out: Literal["A", "B", "both", "neither"]


class Preferences(Data):
    lines: list[Preference]


def _baseline_faults(packet: BaselinePacket, reply: Rendered) -> list[str]:
    return line_faults(reply.blocks, required=packet.keys)


def _judge_faults(packet: JudgePacket, reply: Preferences) -> list[str]:
    return id_faults("numbers", [line.id for line in reply.lines], required=packet.numbers)


BASELINE = Role("baseline", TRANSLATOR.tier, Rendered, _baseline_faults)
JUDGE = Role("versus_judge", "strong", Preferences, _judge_faults)

ROLES: list[Role[Any, Any]] = [BASELINE, JUDGE]
