"""The auditor, and the narrower check for inventions that can run during the relay."""

from collections.abc import Sequence
from typing import Literal

from agents.packets.judging import AuditorPacket, BothPacket, ContinuityPacket
from agents.roles.base import Data, Id, Phrase, Role, Text, id_faults, key_of
from translation.screenplay.model import Kind


class Spotted(Data):
    block: Id
    source_quote: Text
    translation_quote: Text
    comment: Phrase


class Fault(Spotted):
    kind: Literal[
        "omission",
        "addition",
        "invention",
        "ledger",
        "meaning",
        "joke",
        "subtext",
        "setup",
        "address",
    ]
    serious: bool


class Audited(Data):
    findings: list[Fault]
    sound_actions: list[Id]


class Slip(Spotted):
    kind: Literal["invention", "ledger"]


class Slips(Data):
    findings: list[Slip]


def _quote_faults(packet: BothPacket, findings: Sequence[Spotted]) -> list[str]:
    source = {key: text for scene in packet.source for key, text in scene.texts.items()}
    faults = []
    for found in findings:
        if key_of(found.block) not in source:
            faults.append(f"There is no block {found.block}.")
        elif not found.comment or not (found.source_quote + found.translation_quote).strip():
            faults.append(f"The finding on block {found.block} needs a quote and a comment.")
    return faults


def actions_of(packet: BothPacket) -> list[int]:
    return [b.key for scene in packet.source for b in scene.blocks if b.kind is Kind.ACTION]


def _faults(packet: AuditorPacket, reply: Audited) -> list[str]:
    covered = {*reply.sound_actions, *(found.block for found in reply.findings)}
    missed = [key for key in actions_of(packet) if str(key) not in covered]
    uncovered = id_faults("action lines, neither sound nor in a finding", [], required=missed)
    return _quote_faults(packet, reply.findings) + uncovered


AUDITOR = Role("auditor", "strong", Audited, _faults)
CONTINUITY: Role[ContinuityPacket, Slips] = Role(
    "continuity", "strong", Slips, lambda packet, reply: _quote_faults(packet, reply.findings)
)
