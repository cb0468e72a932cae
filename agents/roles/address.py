from agents.packets.analysis import SourcePacket
from agents.roles.base import Data, Id, Phrase, Role


class Switch(Data):
    block: Id
    to: Phrase
    meaning: Phrase


class Relationship(Data):
    speaker: Phrase
    addressee: Phrase
    relation: Phrase
    form: Phrase
    switches: list[Switch] = []


class Said(Data):
    cue: Id
    to: Phrase


class Word(Data):
    source: Phrase
    meaning: Phrase


class Addressing(Data):
    relationships: list[Relationship]
    speeches: list[Said]
    lexicon: list[Word] = []


# A speech may be said to nobody, and a name that is not in the cast is dropped.
ADDRESS: Role[SourcePacket, Addressing] = Role("address", "fast", Addressing, lambda *_: [])
