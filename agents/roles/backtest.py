"""The planter, who writes a backtest's semantic defects and its harmless paraphrases."""

import re
from typing import Any

from agents.packets.backtest import PlanterPacket
from agents.roles.base import Data, Id, Role, Text, id_faults, key_of


class Rewrite(Data):
    task: Id
    text: Text


class Rewrites(Data):
    lines: list[Rewrite]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def written(packet: PlanterPacket, reply: Rewrites) -> dict[int, str]:
    """By task, the lines whose words really changed. Any other task was declined."""
    originals = packet.originals
    given = {key_of(line.task): line.text.strip() for line in reply.lines}
    return {
        number: text
        for number, text in given.items()
        if number in originals and _words(text) not in ([], _words(originals[number]))
    }


def _faults(packet: PlanterPacket, reply: Rewrites) -> list[str]:
    return id_faults("tasks", [line.task for line in reply.lines], required=packet.tasks)


PLANTER = Role("planter", "strong", Rewrites, _faults)
ROLES: list[Role[Any, Any]] = [PLANTER]
