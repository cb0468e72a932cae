"""Translate one section, knowing the one before it and none after."""

from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import Leg, pinned_standards
from agents.roles.translator import TRANSLATOR, Coined
from translation.languages.terms import find_term, fold
from translation.screenplay.brief import reader_of
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.mentions import occurrences
from translation.screenplay.model import Block
from translation.screenplay.text import has_words, one_line
from translation.services.locks import Proposal, propose

LEFT_OUT = "No reply had a usable translation of it."


def run(claim: Claim) -> None:
    leg = Leg(claim.step, pinned_standards(claim))
    coined: list[Coined] = []

    def attempt(piece: list[Block]) -> None:
        packet = leg.packet(piece)
        if packet.keys:
            coined.extend(leg.write(claim, TRANSLATOR, packet, packet.keys).coined)

    given_up = in_pieces(leg.blocks, attempt)
    missing = [key for key in leg.packet(leg.blocks).keys if key not in leg.entries]
    leg.leave_gaps({key: given_up.get(key, LEFT_OUT) for key in missing})
    proposals = _new_locks(leg, coined)
    with claim.finishing(leg.result()):
        propose(claim.step.run.translation, proposals)


def _new_locks(leg: Leg, coined: list[Coined]) -> list[Proposal]:
    """The coined renderings that this section really used, and that a later one will need."""
    source, target = leg.brief.source, leg.brief.target
    taken = {fold(term.source, source) for term in leg.spelling.terms}
    later = [row.source for row in leg.rows.values() if row.section > leg.step.section]
    proposals = []
    for entry in coined:
        term = Term(TermKind(entry.kind), one_line(entry.source), one_line(entry.target))
        if fold(term.source, source) in taken or not has_words(term.source) or not term.target:
            continue
        here = (
            leg.rows[at.key].target for at in occurrences([term], leg.blocks, source).get(term, ())
        )
        used = any(block and find_term(block.text, term.target, target) for block in here)
        if used and occurrences([term], later, source).get(term):
            taken.add(fold(term.source, source))
            meanings = {term.target: one_line(entry.back_translation)}
            reader = reader_of(leg.standards.brief)
            proposals.append(
                Proposal(term, entry.reason, back_translations=meanings, explained_in=reader)
            )
    return proposals
