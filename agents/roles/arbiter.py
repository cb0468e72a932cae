"""The director, ruling on what the judges found."""

from typing import Literal

from agents.packets.judging import ArbiterPacket
from agents.roles.base import Data, Id, Phrase, Role, id_faults, key_of
from agents.roles.wording import choice_fault
from translation.languages.register import address_problem
from translation.screenplay.locked import LONGEST_TARGET, PHRASES, TermKind


class Ruled(Data):
    finding: Id
    reason: Phrase
    route: Literal["translator", "contract", "lock", "source", "dismissed"]
    at_source: Literal["none", "direction", "writer", "keep"] = "none"
    lock: Id = ""
    new_target: Phrase = ""
    lift: Id = ""


class Lesson(Data):
    category: Phrase
    lesson: Phrase


class Rulings(Data):
    rulings: list[Ruled]
    lessons: list[Lesson] = []


def ruling_fault(packet: ArbiterPacket, ruled: Ruled) -> str:
    if not ruled.reason:
        return "Give the reason."
    if ruled.route == "source" and ruled.at_source == "none":
        return "Say in `at_source` what is to be done."
    locks = {term.id: term for term in packet.locks}
    if ruled.lift:
        lifted = locks.get(key_of(ruled.lift))
        if ruled.route != "translator" or lifted is None or lifted.kind not in PHRASES:
            return "`lift` names a term or refrain from <locks>, and goes with `translator`."
    if ruled.route != "lock":
        return ""
    term = locks.get(key_of(ruled.lock))
    if term is None or not ruled.new_target:
        return "Name a lock from <locks>, and give its new target."
    if len(ruled.new_target) > LONGEST_TARGET:
        return f"A lock's target has at most {LONGEST_TARGET} characters."
    if term.kind is TermKind.ADDRESS:
        return address_problem(ruled.new_target, packet.brief.target)
    return choice_fault(ruled.new_target, term.source, term.target)


def _faults(packet: ArbiterPacket, reply: Rulings) -> list[str]:
    given = [ruled.finding for ruled in reply.rulings]
    faults = ((ruled.finding, ruling_fault(packet, ruled)) for ruled in reply.rulings)
    return id_faults("findings", given, required=[case.id for case in packet.cases]) + [
        f"Finding {finding}: {fault}" for finding, fault in faults if fault
    ]


ARBITER = Role("arbiter", "strong", Rulings, _faults)
