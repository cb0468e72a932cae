from enum import StrEnum

from agents.packets.planning import PlannerPacket
from agents.roles.base import Data, Phrase, Role
from agents.stages import PROFILES, STAGES, chosen_stages
from translation.errors import BadInput

StageName = StrEnum("StageName", list(STAGES))  # type: ignore[misc]
ProfileName = StrEnum("ProfileName", list(PROFILES))  # type: ignore[misc]


class Picked(Data):
    profile: ProfileName
    switch_on: list[StageName] = []
    switch_off: list[StageName] = []
    budget_dollars: float = 0
    left_out: Phrase = ""


def _faults(packet: PlannerPacket, reply: Picked) -> list[str]:
    try:
        chosen_stages((), reply.switch_on, reply.switch_off)
    except BadInput as error:
        return [str(error)]
    return [] if 0 <= reply.budget_dollars < 100_000 else ["The budget is out of range."]


PLANNER = Role("planner", "fast", Picked, _faults)
