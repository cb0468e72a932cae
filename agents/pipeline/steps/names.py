"""Propose locks: a spelling for every cue and place, and the terms that recur."""

from collections.abc import Sequence
from dataclasses import replace

from agents.calls import ask
from agents.packets import LexiconPacket
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import brief_of, pinned_spelling
from agents.roles.lexicon import LEXICON, Lexicon
from agents.roles.translator import sound_lines
from translation.languages.terms import find_term, fold
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block
from translation.screenplay.spelling import Spelling, needed_terms
from translation.screenplay.text import has_words, one_line
from translation.services.drafts import draft_rows
from translation.services.locks import propose


def run(claim: Claim) -> None:
    brief = brief_of(claim.version)
    script = [row.source for row in draft_rows(claim.version.draft_id)]
    locked = pinned_spelling(claim).terms
    proposals: list[tuple[Term, str]] = []

    def known() -> Spelling:
        return Spelling(brief.source, brief.target, [*locked, *(term for term, _ in proposals)])

    def unknown(blocks: Sequence[Block], spelling: Spelling) -> list[Term]:
        return [term for term in needed_terms(blocks, brief.source) if not spelling.knows(term)]

    def attempt(piece: list[Block]) -> None:
        spelling = known()
        wanted = unknown(piece, spelling)
        # A text with no cast, such as a treatment, still has its terms looked for once.
        if wanted or (not locked and len(piece) == len(script)):
            locks = spelling.occurring(piece)
            packet = LexiconPacket(brief, tuple(piece), tuple(wanted), tuple(locks))
            proposals.extend(_proposals(packet, ask(claim, LEXICON, packet), spelling))

    in_pieces(script, attempt)
    proposals += [(term, "The model gave no spelling.") for term in unknown(script, known())]
    with claim.finishing():
        propose(claim.version.translation, proposals)


def _proposals(packet: LexiconPacket, reply: Lexicon, known: Spelling) -> list[tuple[Term, str]]:
    language = packet.brief.source
    spellings = sound_lines(reply.items, range(1, len(packet.wanted) + 1))
    reasons = {item.id: item.reason for item in reply.items}
    proposals = [
        (replace(packet.wanted[number - 1], target=one_line(text)), reasons[str(number)])
        for number, text in spellings.items()
    ]
    text = "\n".join(block.text for block in packet.script)
    taken = {fold(term.source, language) for term in (*known.terms, *packet.wanted)}
    for entry in reply.recurring:
        term = Term(TermKind(entry.kind), one_line(entry.source), one_line(entry.target))
        folded = fold(term.source, language)
        is_new = folded not in taken and has_words(term.source) and term.target
        # A term that is not in the script was invented, and is dropped.
        if is_new and find_term(text, term.source, language):
            taken.add(folded)
            proposals.append((term, entry.reason))
    return proposals
