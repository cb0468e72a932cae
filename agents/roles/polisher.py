"""The polisher, who tries other wordings for a section's lines and keeps the best."""

from agents.packets.writing import PolisherPacket
from agents.roles.base import Data, Id, Role, Text
from agents.roles.translator import Line, Loss, Written


class Tried(Data):
    id: Id
    tries: list[Text] = []
    """Nothing reads these. Having to write them is what takes a model away from the draft."""
    text: Text = ""


class Polished(Data):
    blocks: list[Tried]
    losses: list[Loss] = []

    @property
    def written(self) -> Written:
        lines = [Line(id=each.id, text=each.text) for each in self.blocks]
        return Written(blocks=lines, losses=self.losses)


# A line that cannot be used is dropped and not sent back, since the draft can stand.
POLISHER: Role[PolisherPacket, Polished] = Role("polisher", "strong", Polished, lambda *_: [])
