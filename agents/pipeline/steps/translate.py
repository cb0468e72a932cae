"""Translate one section, knowing the one before it and none after."""

from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import Leg
from agents.pipeline.steps.continuity import watch
from agents.roles.base import key_of
from agents.roles.translator import TRANSLATOR, Coined, Translated
from translation.languages import meaning_in
from translation.languages.terms import find_term, fold
from translation.phrases import phrase
from translation.screenplay.brief import reader_of
from translation.screenplay.conflicts import would_mask
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.mentions import occurrences
from translation.screenplay.model import Block
from translation.screenplay.text import has_words, one_line
from translation.services.locks import Proposal, propose
from translation.services.queries import put_query

LEFT_OUT = phrase("No reply had a usable translation of it.")


def run(claim: Claim) -> None:
    leg, translation = Leg.begin(claim), claim.step.run.translation
    replies: list[Translated] = []

    def attempt(piece: list[Block]) -> None:
        packet = leg.packet(piece)
        if packet.keys:
            replies.append(leg.write(claim, TRANSLATOR, packet, packet.keys))
            leg.handoff = one_line(replies[-1].handoff)

    given_up = in_pieces(leg.blocks, attempt)
    missing = [key for key in leg.packet(leg.blocks).keys if key not in leg.entries]
    leg.leave_gaps({key: given_up.get(key, LEFT_OUT) for key in missing})
    handoff = leg.handoff if replies else ""
    watched = watch(claim, leg) if "continuity" in claim.step.run.seat.stages else {}
    proposals = _new_locks(leg, [entry for reply in replies for entry in reply.coined])
    with claim.finishing({**leg.result(), "handoff": handoff, **watched}):
        propose(translation, proposals)
        put_queries(leg, replies)


def put_queries(leg: Leg, replies: list[Translated]) -> None:
    keys = [block.key for block in leg.blocks]
    for query in (query for reply in replies for query in reply.queries):
        key = key_of(query.block) if key_of(query.block) in keys else keys[0]
        put_query(leg.step.run.translation, TRANSLATOR.name, key, query.question)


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
        # A lock on a time of day would reword the headings of every section.
        if meaning_in(source, "times", term.source):
            continue
        if would_mask(term, leg.spelling.terms, source, target):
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
