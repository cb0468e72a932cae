"""The director rules on all the open findings at once."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from agents.calls import ask
from agents.evaluation.standing import failed_audits
from agents.packets.judging import ArbiterPacket, Case
from agents.pipeline.auditing import both_texts, contracts_for
from agents.pipeline.claims import Claim
from agents.pipeline.judged import pinned_story
from agents.pipeline.narrowing import by_scenes
from agents.pipeline.relay import brief_for, pinned_standards
from agents.quoting import Phrases
from agents.roles.arbiter import ARBITER, Lesson, Ruled, Rulings, ruling_fault
from agents.roles.base import key_of
from review.models import Objection
from review.services import precedents
from review.services.audits import audits_of
from review.services.objections import standing
from review.services.rulings import Bench, before_the_bench
from translation.languages.terms import find_term
from translation.screenplay.conflicts import would_mask
from translation.screenplay.contracts import Story
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.scenes import Scene

LONGEST_LESSON = 240
_QUOTATION = re.compile(r"[\"“”‘「『]|(?<!\w)'\w")
_MASKS = "The new target has a word that the producer forbade, or lacks one that they keep."
_CHANGEABLE = (TermKind.NAME, TermKind.TERM, TermKind.PLACE, TermKind.REFRAIN, TermKind.ADDRESS)


def run(claim: Claim) -> None:
    version, story, standards = claim.step.run.written, pinned_story(claim), pinned_standards(claim)
    translation = version.translation

    def undecided() -> list[int]:
        # A ruling can change a lock or close a note, so a failed auditor's findings get none.
        heeded = set(audits_of(version, story.scenes).values()) - set(failed_audits(version))
        found = standing(version, heeded)
        notes = before_the_bench(version)
        return [s.objection.pk for s in found if s.objection.note_id in notes and not s.ruling]

    pks = claim.pinned("objections", undecided)
    objections = Objection.objects.filter(pk__in=pks).select_related("note").in_bulk()
    authorities = claim.pinned(
        "authorities", lambda: {str(lock.pk): lock.authority for lock in translation.locks.all()}
    )
    failing = {(o.category, o.scene) for o in objections.values() if o.severity == "fail"}
    counts = Counter(category for category, _ in failing)
    recurring = tuple(sorted(name for name, n in counts.items() if n >= precedents.RECURS_IN))
    rulings: dict[int, Ruled] = {}
    lessons: list[Lesson] = []

    def attempt(piece: list[Scene]) -> None:
        keys = {scene.key for scene in piece}
        locks = standards.spelling.occurring([block for scene in piece for block in scene.source])
        packet = ArbiterPacket(
            brief_for(claim.step, standards.brief),
            *both_texts(piece),
            contracts=contracts_for(story, piece),
            locks={t: authorities[str(t.id)] for t in locks if t.kind in _CHANGEABLE},
            cases=tuple(_case(o) for _, o in sorted(objections.items()) if o.scene in keys),
            recurring=recurring,
        )

        def vet(reply: Rulings) -> list[str]:
            masking = (each for each in reply.rulings if _masks(each, packet, standards.terms))
            return [f"Finding {each.finding}: {_MASKS}" for each in masking]

        reply = ask(claim, ARBITER, packet, vet=vet, insist=False)
        lessons.extend(reply.lessons)
        for ruled in reply.rulings:
            asked = any(case.id == key_of(ruled.finding) for case in packet.cases)
            unsound = ruling_fault(packet, ruled) or _masks(ruled, packet, standards.terms)
            if asked and not unsound:
                rulings[key_of(ruled.finding)] = ruled

    contested = {objection.scene for objection in objections.values()}
    unruled = by_scenes([scene for scene in story.scenes if scene.key in contested], attempt)
    general = [each for each in lessons if _quotes_nothing(each.lesson, story, standards.terms)]
    with claim.finishing({"unjudged": unruled}):
        bench = Bench(version)
        for pk, ruled in rulings.items():
            lock = translation.locks.filter(pk=key_of(ruled.lock)).first()
            bench.rule(
                objections[pk],
                ruled.route,
                ruled.reason,
                at_source=ruled.at_source,
                lock=lock,
                target=ruled.new_target,
                lifted=translation.locks.filter(pk=key_of(ruled.lift)).first(),
            )
        for lesson in general:
            precedents.offer(translation, lesson.category, lesson.lesson)


def _masks(ruled: Ruled, packet: ArbiterPacket, terms: Sequence[Term]) -> bool:
    brief = packet.brief
    return ruled.route == "lock" and any(
        would_mask(replace(term, target=ruled.new_target), terms, brief.source, brief.target)
        for term in packet.locks
        if term.id == key_of(ruled.lock) and term.kind is not TermKind.ADDRESS
    )


def _case(objection: Objection) -> Case:
    note = objection.note
    summary = (
        f"{objection.category} ({objection.severity}), from {note.author_name}, "
        f"in scene {objection.scene} at block {objection.key}\n"
        f"Quote from the {note.side}: {note.quote}\n{note.comment}"
    )
    return Case(objection.pk, objection.scene, summary)


def _quotes_nothing(lesson: str, story: Story, terms: Sequence[Term]) -> bool:
    """A precedent goes to other works, so it may hold no phrase or name from this one."""
    texts = (block.text for scene in story.scenes for block in (*scene.source, *scene.target))
    names = (
        spelling
        for term in terms
        if term.kind not in (TermKind.ADDRESS, TermKind.FORBIDDEN, TermKind.EXTENSION)
        for spelling in (term.source, term.target)
        if spelling
    )
    return (
        0 < len(lesson) <= LONGEST_LESSON
        and not _QUOTATION.search(lesson)
        and not Phrases(texts).quoted_in(lesson)
        and not any(find_term(lesson, name, story.language) for name in names)
    )
