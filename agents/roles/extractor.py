from typing import Literal

from agents.packets.locks import ExtractorPacket
from agents.roles.base import Data, Role, Text


class Found(Data):
    kind: Literal["name", "term", "refrain"]
    source: Text
    note: Text = ""


class Extracted(Data):
    entries: list[Found]


# An entry that is empty or not in the script is dropped, which is no reason to ask again.
EXTRACTOR: Role[ExtractorPacket, Extracted] = Role("extractor", "fast", Extracted, lambda *_: [])
