from collections.abc import Sequence
from typing import Literal

from agents.packets.writing import TranslatorPacket
from agents.roles.base import Data, Id, Role, Text, id_faults
from translation.screenplay.rows import is_blank


class Line(Data):
    id: Id
    text: Text


class Loss(Data):
    id: Id
    note: Text


class Written(Data):
    """What every role that writes the script returns."""

    blocks: list[Line]
    losses: list[Loss] = []


class Coined(Data):
    kind: Literal["name", "term", "refrain"]
    source: Text
    target: Text
    back_translation: Text = ""
    reason: Text = ""


class Question(Data):
    block: Id
    question: Text


class Translated(Written):
    coined: list[Coined] = []
    queries: list[Question] = []
    handoff: Text = ""


def line_faults(
    lines: Sequence[Line], *, required: Sequence[int] = (), optional: Sequence[int] = ()
) -> list[str]:
    empty = [line.id for line in lines if is_blank(line.text)]
    given = [line.id for line in lines]
    return id_faults("ids", given, required=required, optional=optional, empty=empty)


def sound_lines(lines: Sequence[Line], keys: Sequence[int]) -> dict[int, str]:
    """The text for each of `keys` that was given exactly once, and not empty."""
    given: dict[str, list[str]] = {}
    for line in lines:
        given.setdefault(line.id, []).append(line.text)
    once = {key: texts[0] for key in keys if len(texts := given.get(str(key), [])) == 1}
    return {key: text for key, text in once.items() if not is_blank(text)}


def _faults(packet: TranslatorPacket, reply: Translated) -> list[str]:
    return line_faults(reply.blocks, required=packet.keys)


TRANSLATOR = Role("translator", "strong", Translated, _faults)
