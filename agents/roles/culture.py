import re
from typing import Literal

from agents.packets.analysis import CulturePacket
from agents.quoting import Phrases
from agents.roles.base import Data, Id, Phrase, Role, key_of
from translation.screenplay.text import columns


class Risk(Data):
    block: Id
    quote: Phrase
    kind: Literal["wordplay", "custom", "reference", "address", "register"]
    risk: Phrase
    options: list[Phrase]
    question: Phrase
    expected: Phrase


class Risks(Data):
    risks: list[Risk]


def risk_faults(packet: CulturePacket, risks: list[Risk]) -> list[str]:
    """The question goes to readers who must not see the source, so it may not carry any."""
    texts = {key: text for scene in packet.scenes for key, text in scene.texts.items()}
    source = Phrases(texts.values())
    faults = []
    for risk in risks:
        question = risk.question.casefold()
        if not risk.quote or risk.quote not in texts.get(key_of(risk.block), ""):
            faults.append(f"The quote “{risk.quote}” is not in block {risk.block}.")
        elif not question or not risk.expected:
            faults.append(f"Block {risk.block} needs a question and the expected answer.")
        elif (
            source.quoted_in(question)
            or _has_source_word(packet, question)
            or any(
                columns(given) > 3 and given.casefold() in question
                for given in (risk.quote, risk.expected)
            )
        ):
            faults.append(f"The question on block {risk.block} quotes the source or the answer.")
    return faults


def _has_source_word(packet: CulturePacket, question: str) -> bool:
    """Plain letters prove nothing, and a name may keep its own spelling."""
    names = " ".join(term.target for term in packet.names).casefold()
    words = (word for word in re.findall(r"\w+", question) if not word.isascii())
    return any(re.search(packet.brief.source.telltale, w) and w not in names for w in words)


CULTURE: Role[CulturePacket, Risks] = Role(
    "culture", "strong", Risks, lambda packet, reply: risk_faults(packet, reply.risks)
)
