"""Propose locks: a spelling for every cue and place, and for the draft's glossary."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from agents.calls import ask
from agents.packets.locks import Candidate, LexiconPacket
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import brief_for, pinned_standards
from agents.pipeline.scope import in_scope
from agents.roles.lexicon import LEXICON, Lexicon
from agents.roles.translator import sound_lines
from translation.languages.table import Language
from translation.languages.terms import fold
from translation.models import Glossary
from translation.phrases import phrase
from translation.screenplay.brief import reader_of
from translation.screenplay.conflicts import would_mask
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.mentions import occurrences
from translation.screenplay.model import Block
from translation.screenplay.spelling import Spelling, needed_terms
from translation.screenplay.text import one_line
from translation.services.drafts import draft_rows
from translation.services.glossaries import precedents
from translation.services.locks import Proposal, propose

_TERMS = TypeAdapter(list[Term])


def run(claim: Claim) -> None:
    translation, draft = claim.step.run.translation, claim.step.run.written.draft
    standards = pinned_standards(claim)
    brief = brief_for(claim.step, standards.brief)
    script = [row.source for row in in_scope(claim.step, draft_rows(draft.pk))]
    found = Glossary.objects.filter(draft=draft).values_list("entries", flat=True)
    entries = claim.pinned(
        "glossary", lambda: [] if translation.has_glossary else found.first() or []
    )
    notes = {Term(TermKind(entry["kind"]), entry["source"]): entry["note"] for entry in entries}
    earlier = _TERMS.validate_python(
        claim.pinned("precedents", lambda: _TERMS.dump_python(precedents(translation), mode="json"))
    )
    proposals: list[Proposal] = []

    def known() -> Spelling:
        terms = [*standards.terms, *(proposal.term for proposal in proposals)]
        return Spelling(brief.source, brief.target, terms)

    def unknown(blocks: Sequence[Block]) -> list[Term]:
        spelling = known()
        locked = {fold(term.source, brief.source) for term in spelling.terms}
        needed = [term for term in needed_terms(blocks, brief.source) if not spelling.knows(term)]
        recurring = _occurring(list(notes), blocks, brief.source)
        return needed + [
            term for term in recurring if fold(term.source, brief.source) not in locked
        ]

    def attempt(piece: list[Block]) -> None:
        if wanted := unknown(piece):
            items = tuple(Candidate(t.kind, t.source, notes.get(t, "")) for t in wanted)
            packet = LexiconPacket(brief, tuple(piece), items, tuple(known().occurring(piece)))
            reply = ask(claim, LEXICON, packet)
            proposals.extend(_proposals(wanted, reply, reader_of(standards.brief)))

    proposals += _drawn(earlier, unknown(script), script, known())
    in_pieces(script, attempt)
    unspelled = [term for term in unknown(script) if term not in notes]
    proposals += [Proposal(term, phrase("The model gave no spelling.")) for term in unspelled]
    # A cue or heading cannot do without its spelling, so its conflict is left for the desk to show.
    sound = [
        proposal
        for proposal in proposals
        if Term(proposal.term.kind, proposal.term.source) not in notes
        or not would_mask(proposal.term, standards.terms, brief.source, brief.target)
    ]
    with claim.finishing():
        propose(translation, sound)


def _occurring(terms: list[Term], blocks: Sequence[Block], language: Language) -> list[Term]:
    places = occurrences(terms, blocks, language)
    return [term for term in terms if places.get(term)]


def _drawn(
    earlier: list[Term], wanted: list[Term], script: list[Block], known: Spelling
) -> list[Proposal]:
    """What the master glossary has for this script. It lists the newest first, and that wins."""
    language = known.source
    newest = {fold(term.source, language): term for term in reversed(earlier)}
    drawn = [
        replace(found, kind=term.kind, source=term.source)
        for term in wanted
        if (found := newest.get(fold(term.source, language)))
    ]
    taken = {fold(term.source, language) for term in (*drawn, *known.terms)}
    # A speaker or place of another work is only a word here, unless it is wanted.
    others = [
        term
        for folded, term in newest.items()
        if folded not in taken and term.kind in (TermKind.TERM, TermKind.KEEP)
    ]
    drawn += _occurring(others, script, language)
    return [
        Proposal(term, phrase("Approved in an earlier work."), explained_in="en") for term in drawn
    ]


def _proposals(wanted: list[Term], reply: Lexicon, reader: str) -> list[Proposal]:
    items = {item.id: item for item in reply.items}
    proposals = []
    for number, text in sound_lines(reply.items, range(1, len(wanted) + 1)).items():
        item, target = items[str(number)], one_line(text)
        meanings = {
            one_line(other.text): one_line(other.back_translation) for other in item.alternatives
        }
        meanings[target] = one_line(item.back_translation)
        proposals.append(
            Proposal(
                replace(wanted[number - 1], target=target),
                item.reason,
                item.query,
                alternatives=[spelling for spelling in meanings if spelling not in ("", target)],
                back_translations={k: v for k, v in meanings.items() if k and v},
                explained_in=reader,
            )
        )
    return proposals
