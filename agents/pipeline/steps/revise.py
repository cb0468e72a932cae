"""Revise one section with the notes that were open on it when the revision was asked for."""

from dataclasses import replace

from agents.packets import ReviserPacket, SentNote
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.pipeline.relay import Leg, pinned_standards
from agents.roles.reviser import REVISER
from review.models import Anchor
from review.services.succession import Answer
from review.services.threads import Thread
from translation.screenplay.model import Block

UNTRANSLATED = "(not translated yet)"
LEFT_OUT = "The reviser gave no answer to this note."


def sent_note(thread: Thread) -> SentNote:
    note, anchor = thread.note, thread.anchor
    where = f"on the {note.side} of block {anchor.start_key}"
    if anchor.state == Anchor.State.NOT_FOUND:
        where = f"whose quote was not found in the {note.side}"
    elif anchor.state == Anchor.State.OUTDATED:
        where = f"on an earlier wording of block {anchor.start_key}"
    return SentNote(
        id=note.pk,
        block=anchor.start_key,
        where=where,
        kind=note.kind,
        quote=note.quote,
        comment=note.comment,
        author_role=note.author_role,
        by_person=note.person_id is not None,
        replies=tuple(
            f"Then the {event.author_role} ({event.action}): {event.text}"
            for event in thread.events
            if event.text
        ),
    )


def run(claim: Claim) -> None:
    leg = Leg(claim.step, pinned_standards(claim))
    # A note with no place of its own goes with the start of the section.
    notes = [SentNote(**stored) for stored in claim.step.inputs["notes"]]
    homes = {note.id: note.block or leg.blocks[0].key for note in notes}
    answers: dict[int, Answer] = {}

    def attempt(piece: list[Block]) -> None:
        keys = {block.key for block in piece}
        sent = tuple(note for note in notes if homes[note.id] in keys)
        if not sent:
            return
        earlier = tuple(
            leg.rows[block.key].target or replace(block, text=UNTRANSLATED, spans=())
            for block in piece
        )
        packet = ReviserPacket(leg.packet(piece), earlier, sent, claim.step.run.written.instruction)
        reply = leg.write(claim, REVISER, packet, packet.translator.keys)
        given = {answer.note: answer for answer in reply.answers}
        for note in sent:
            if answer := given.get(str(note.id)):
                changed = [key for key in sorted(keys) if str(key) in answer.changed]
                answers[note.id] = Answer(answer.outcome, answer.reason.strip(), changed)

    given_up = in_pieces(leg.blocks, attempt)
    for note in notes:
        answers.setdefault(note.id, Answer("unanswered", given_up.get(homes[note.id], LEFT_OUT)))
    claim.finish({**leg.result(), "answers": answers})
