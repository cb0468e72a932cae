from typing import Literal

from agents.packets.blind import ColdPacket
from agents.roles.base import Data, Id, Role, Text

REVIEWERS = {
    "Native reader": (
        "whether this reads as if it had been written in your language: word order, idiom, "
        "register, and phrases that nobody would say"
    ),
    "Script editor": (
        "whether the story holds from line to line: replies that do not answer, jokes that do "
        "not land, a name or form of address that shifts, action that cannot be pictured"
    ),
    "Actor": (
        "whether each line can be spoken and played: its breath and rhythm, and whether every "
        "character keeps a voice of their own"
    ),
}
"""The reviewers that a seat can list, with what each looks for."""


class Finding(Data):
    block: Id = ""
    quote: Text
    comment: Text
    kind: Literal["suspect", "naturalness"]

    @property
    def is_complete(self) -> bool:
        return bool(self.quote.strip() and self.comment.strip())


class Review(Data):
    notes: list[Finding]
    verdict: Literal["reads_well", "needs_work"]
    summary: Text = ""


def _faults(packet: ColdPacket, reply: Review) -> list[str]:
    lacking = sum(not note.is_complete for note in reply.notes)
    return [f"Every note needs a quote and a comment; {lacking} lacked one."] if lacking else []


COLD_REVIEWER = Role("cold_reviewer", "fast", Review, _faults)
