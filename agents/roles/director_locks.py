from typing import Literal

from agents.packets.locks import DirectorLocksPacket
from agents.roles.base import Data, Id, Phrase, Role
from agents.roles.wording import choice_fault
from translation.languages.register import address_problem


class Span(Data):
    first_scene: Id
    last_scene: Id


class Form(Data):
    speaker: Phrase
    addressee: Phrase
    form: Phrase
    stretches: list[Span] = []
    reason: Phrase


class Wording(Data):
    kind: Literal["term", "refrain"]
    source: Phrase
    target: Phrase
    back_translation: Phrase = ""
    reason: Phrase


class Proposed(Data):
    addresses: list[Form]
    wordings: list[Wording]


def _faults(packet: DirectorLocksPacket, reply: Proposed) -> list[str]:
    named = {name for each in reply.addresses for name in (each.speaker, each.addressee)}
    problems = [address_problem(each.form, packet.brief.target) for each in reply.addresses]
    problems += [choice_fault(each.target, each.source) for each in reply.wordings]
    strangers = [f"“{name}” is not in the cast." for name in sorted(named - set(packet.cast))]
    return strangers + list(dict.fromkeys(filter(None, problems)))


DIRECTOR_LOCKS = Role("director_locks", "strong", Proposed, _faults)
