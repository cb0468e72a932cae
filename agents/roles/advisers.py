"""The roles that only leave notes: acting supervisor, format manager and craft adviser."""

from agents.packets.blind import BlindPacket
from agents.packets.judging import AdviserPacket
from agents.roles.base import Data, Id, Phrase, Role, Text


class Advice(Data):
    block: Id
    quote: Text
    comment: Phrase

    @property
    def is_complete(self) -> bool:
        return bool(self.quote.strip() and self.comment)


class Advised(Data):
    notes: list[Advice]


def _faults(packet: object, reply: Advised) -> list[str]:
    lacking = sum(not note.is_complete for note in reply.notes)
    return [f"Every note needs a quote and a comment; {lacking} lacked one."] if lacking else []


ACTING: Role[BlindPacket, Advised] = Role("acting", "fast", Advised, _faults)
FORMAT: Role[BlindPacket, Advised] = Role("format", "fast", Advised, _faults)
ADVISER: Role[AdviserPacket, Advised] = Role("adviser", "strong", Advised, _faults)
