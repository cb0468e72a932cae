"""The director proposes forms of address, and wordings that set-ups depend on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents.calls import Unanswerable, ask
from agents.packets.locks import DirectorLocksPacket
from agents.pipeline.claims import Claim
from agents.pipeline.relay import brief_for, pinned_standards
from agents.pipeline.steps.analysis import findings_of
from agents.roles.base import Malformed, key_of
from agents.roles.director_locks import DIRECTOR_LOCKS, Form, Proposed
from agents.roles.wording import choice_fault
from translation.languages.register import address_problem
from translation.languages.terms import fold
from translation.phrases import phrase
from translation.screenplay.brief import reader_of
from translation.screenplay.conflicts import would_mask
from translation.screenplay.contracts import SceneContract, Story
from translation.screenplay.locked import LONGEST_TARGET, PHRASES, Term, TermKind
from translation.screenplay.mentions import occurrences
from translation.screenplay.model import Kind
from translation.screenplay.scenes import Scene
from translation.services.contracts import last_contract, story_of
from translation.services.direction import propose_as_director
from translation.services.drafts import cast_in
from translation.services.locks import Proposal

_SHOWN = (TermKind.NAME, TermKind.TERM, TermKind.REFRAIN, TermKind.KEEP, TermKind.FORBIDDEN)


def run(claim: Claim) -> None:
    draft, standards = claim.step.run.written.draft, pinned_standards(claim)
    story = story_of(draft, as_of=claim.pinned("as_of", lambda: last_contract(draft)))
    relationships: list[str] = []
    lexicon: dict[str, str] = {}
    for section in sorted({scene.section for scene in story.scenes}):
        findings, scenes = findings_of(draft, story.scenes, section), story.in_section(section)
        relationships += findings.relationships(f", scenes {scenes[0].key} to {scenes[-1].key}")
        lexicon |= {word.source: word.meaning for word in findings.addressing.lexicon}
    packet = DirectorLocksPacket(
        brief_for(claim.step, standards.brief),
        cast=tuple(cast_in(draft)),
        relationships=tuple(relationships),
        lexicon=tuple(f"{source}: {meaning}" for source, meaning in lexicon.items()),
        repeated=tuple(_far_apart(story)),
        locks=tuple(t for t in standards.terms if t.binding and t.target and t.kind in _SHOWN),
    )
    newcomers = set(claim.step.inputs.get("newcomers", ()))
    if newcomers:
        packet = _about(newcomers, packet, story)
    if not (packet.cast or packet.lexicon or packet.repeated):
        claim.finish({})
        return
    try:
        reply = ask(claim, DIRECTOR_LOCKS, packet, insist=False)
    except (Unanswerable, Malformed) as error:
        claim.finish({"remark": phrase("The director proposed no locks.") + f" {error}"})
        return
    if newcomers:
        # Any other lock would reach back into text that is already settled.
        forms = [form for form in reply.addresses if newcomers & {form.speaker, form.addressee}]
        reply = Proposed(addresses=forms, wordings=[])
    proposals = [
        *_addresses(packet, reply.addresses, story.scenes, standards.terms),
        *_wordings(packet, reply, story, standards.terms),
    ]
    with claim.finishing():
        translation = claim.step.run.translation
        # Another run may have coined one of these phrases while the director was reading.
        unseen = translation.locks.filter(kind__in=PHRASES).exclude(
            pk__in=[term.id for term in packet.locks]
        )
        taken = {(lock.kind, fold(lock.source, story.language)) for lock in unseen}
        propose_as_director(
            translation,
            (
                (proposal, scenes)
                for proposal, scenes in proposals
                if (proposal.term.kind, fold(proposal.term.source, story.language)) not in taken
            ),
        )


def _far_apart(story: Story) -> Iterator[str]:
    """The planted words that reach into another section.

    A translator who has both ends of an echo in view words it better than a lock does.
    """
    planted = [
        (scene, mark)
        for scene in story.scenes
        for mark in story.contracts.get(scene.key, SceneContract()).marks
        if mark.kind in ("setup", "payoff", "preserve")
    ]
    texts = [(s.section, "\n".join(block.text for block in s.source)) for s in story.scenes]
    for scene, mark in planted:
        # A set-up and its payoff share their note.
        sections = {other.section for other, twin in planted if twin.note == mark.note}
        sections |= {section for section, text in texts if mark.quote and mark.quote in text}
        if len(sections) > 1:
            yield f"{mark.kind} in scene {scene.key}, “{mark.quote}”: {mark.note}"


def _about(newcomers: set[str], packet: DirectorLocksPacket, story: Story) -> DirectorLocksPacket:
    """Only the speakers whom a new draft brought in, and those who share a scene with them."""
    casts = ({b.text for b in s.source if b.kind is Kind.CHARACTER} for s in story.scenes)
    met = {name for cast in casts if cast & newcomers for name in cast}
    return replace(
        packet,
        cast=tuple(name for name in packet.cast if name in met),
        relationships=tuple(r for r in packet.relationships if any(n in r for n in newcomers)),
        lexicon=(),
        repeated=(),
    )


def _addresses(
    packet: DirectorLocksPacket, forms: list[Form], scenes: Sequence[Scene], locks: Sequence[Term]
) -> Iterator[tuple[Proposal, str]]:
    # A narrower lock would outrank one that is already there for the same two people.
    taken = {(term.source, term.addressee) for term in locks if term.kind is TermKind.ADDRESS}
    positions = {key: position for position, scene in enumerate(scenes) for key in scene.keys}
    for form in forms:
        pair = (form.speaker, form.addressee)
        ends = [(key_of(span.first_scene), key_of(span.last_scene)) for span in form.stretches]
        spans = [
            scenes[positions[first] : positions[last] + 1]
            for first, last in ends
            if first in positions and last in positions
        ]
        sound = len(set(pair) & set(packet.cast)) == 2 and len(spans) == len(ends) and all(spans)
        if not sound or pair in taken or address_problem(form.form, packet.brief.target):
            continue
        scope = tuple(key for span in spans for scene in span for key in scene.keys)
        term = Term(TermKind.ADDRESS, form.speaker, form.form, addressee=pair[1], scope=scope)
        typed = ", ".join("-".join(dict.fromkeys([s[0].name, s[-1].name])) for s in spans)
        yield Proposal(term, form.reason, explained_in=reader_of(packet.brief.answers)), typed


def _wordings(
    packet: DirectorLocksPacket, reply: Proposed, story: Story, locks: Sequence[Term]
) -> Iterator[tuple[Proposal, str]]:
    language = story.language
    kinds = {fold(t.source, language): t.kind for t in locks if t.kind in _SHOWN}
    script = [block for scene in story.scenes for block in scene.source]
    for wording in reply.wordings:
        kind = kinds.get(fold(wording.source, language), TermKind(wording.kind))
        term = Term(kind, wording.source, wording.target)
        sound = kind in PHRASES and 0 < len(term.target) <= LONGEST_TARGET
        sound = sound and not choice_fault(term.target, term.source)
        sound = sound and not would_mask(term, locks, language, packet.brief.target)
        if sound and term.source and occurrences([term], script, language).get(term):
            meanings = {term.target: wording.back_translation}
            reader = reader_of(packet.brief.answers)
            yield (
                Proposal(term, wording.reason, back_translations=meanings, explained_in=reader),
                "",
            )
