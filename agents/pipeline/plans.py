"""Starting runs: which steps there are, and what each waits for."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction

from agents.engines import usable_engine
from agents.engines.base import EFFORTS
from agents.models import Run, Step
from agents.pipeline.queue import wake
from agents.pipeline.steps.revise import sent_note
from agents.roles.cold_reviewer import REVIEWERS
from review.services.threads import open_threads
from translation.errors import BadInput, Conflict
from translation.models import Glossary, Person, Seat, Translation, Version, Work
from translation.screenplay.text import clean, one_line
from translation.services.drafts import section_numbers
from translation.services.versions import begin_version
from translation.services.works import translation_into
from translation.signals import announce

PROFILES = {"quick": 1, "standard": 2, "thorough": 3}
"""How many of the cold reviewers each profile seats."""

EXTRACTED_AT_ONCE = 2
"""How many sections each extractor reads."""

NO_OPEN_NOTE = "No note is open. Select text to add one."


@dataclass(frozen=True)
class Order:
    """What a translation is requested with. An empty field asks for the default."""

    engine: str = ""
    model: str = ""
    effort: str = ""
    purpose: str = ""
    profile: str = "standard"


def seat_for(translation: Translation, order: Order) -> Seat:
    if order.effort not in ("", *EFFORTS):
        raise BadInput(f"Unknown effort “{order.effort}”. Choose from {', '.join(EFFORTS)}.")
    if order.profile not in PROFILES:
        raise BadInput(f"Unknown profile “{order.profile}”. Choose from {', '.join(PROFILES)}.")
    reviewers = [{"name": name, "focus": focus} for name, focus in REVIEWERS.items()]
    return translation.seats.create(
        engine=order.engine,
        model=one_line(order.model),
        effort=order.effort,
        purpose=one_line(order.purpose),
        profile=order.profile,
        reviewers=reviewers[: PROFILES[order.profile]],
    )


@transaction.atomic
def start_translation(work: Work, language: str, order: Order, person: Person | None = None) -> Run:
    translation = hold(translation_into(work, language).pk)
    if reason := why_translating(translation):
        raise Conflict(reason)
    draft = work.drafts.latest()
    seat = seat_for(translation, order)
    version = begin_version(seat, draft, Version.Origin.MACHINE, person=person)
    run = begin_run(seat, person, version, translation.current)

    step = add_step(run, "names", needs=_glossary_steps(run))
    for section in section_numbers(draft):
        step = add_step(run, "translate", section, needs=[step])
    _add_ending(run, [step])
    return run


@transaction.atomic
def start_revision(
    parent: Version,
    person: Person | None = None,
    *,
    instruction: str = "",
    children_seen: int | None = None,
) -> Run:
    """Revise a version with its open notes.

    `children_seen` is how many versions had been made from it when the button was drawn, which
    stops a second click even if the first one's revision has already finished.
    """
    hold(parent.translation_id)
    if reason := why_busy(parent):
        raise Conflict(reason)
    if children_seen not in (None, parent.children.count()):
        raise Conflict(f"A new version was just made from {parent}. Look at it first.")
    notes: dict[int, list[dict[str, Any]]] = {}
    for thread in open_threads(parent):
        notes.setdefault(thread.anchor.section, []).append(asdict(sent_note(thread)))
    if not notes:
        raise Conflict(NO_OPEN_NOTE)

    version = begin_version(
        parent.seat,
        parent.draft,
        Version.Origin.REVISION,
        parent=parent,
        person=person,
        instruction=clean(instruction).strip(),
    )
    run = begin_run(parent.seat, person, version, parent)
    steps: dict[int, Step] = {}
    for section in sorted(notes):
        # A section waits only if the one before it is being revised too.
        before = [steps[section - 1]] if section - 1 in steps else []
        steps[section] = add_step(
            run, "revise", section, needs=before, interactive=True, notes=notes[section]
        )
    _add_ending(run, list(steps.values()), interactive=True)
    return run


def hold(translation_id: int) -> Translation:
    """Take turns with anyone else who is starting or resuming work on this translation."""
    return Translation.objects.select_for_update().get(pk=translation_id)


def why_translating(translation: Translation) -> str:
    under_way = Run.objects.filter(status__in=Run.UNDER_WAY, version__origin="machine")
    if under_way.filter(version__translation=translation, version__frozen_at=None).exists():
        return f"A translation into {translation.language.name} is already under way."
    return ""


def why_busy(version: Version) -> str:
    """Why no new version can be made from this one now, or nothing."""
    under_way = Run.objects.filter(status__in=Run.UNDER_WAY)
    written = Version.objects.filter(pk=version.pk).exclude(frozen_at=None).exists()
    if under_way.filter(version=version).exists():
        return f"{version} is still being {'reviewed' if written else 'written'}."
    if not written:
        return f"{version} was cancelled before it was written. Resume its run first."
    if revision := under_way.filter(version__parent=version, version__frozen_at=None).first():
        return f"{version} is being revised into {revision.version}."
    return ""


def begin_run(
    seat: Seat,
    person: Person | None,
    version: Version | None = None,
    replaces: Version | None = None,
) -> Run:
    engine = usable_engine(seat.engine)
    announce(seat.translation.work_id)
    wake()
    return seat.runs.create(
        translation=seat.translation,
        version=version,
        replaces=replaces,
        engine=engine.name,
        created_by=person,
    )


def _glossary_steps(run: Run) -> list[Step]:
    """The step that will give the draft a glossary, unless it has one or one was supplied."""
    draft = run.written.draft
    if run.translation.has_glossary or Glossary.objects.filter(draft=draft).exists():
        return []
    under_way = Run.objects.filter(
        version__draft=draft, status=Run.Status.ACTIVE, engine=run.engine
    )
    if shared := Step.objects.filter(kind="glossary", run__in=under_way).first():
        return [shared]
    sections = section_numbers(draft)
    ranges = [
        sections[n : n + EXTRACTED_AT_ONCE] for n in range(0, len(sections), EXTRACTED_AT_ONCE)
    ]
    return [add_step(run, "glossary", needs=[add_step(run, "extract", sections=r) for r in ranges])]


def _add_ending(run: Run, writing: Sequence[Step], *, interactive: bool = False) -> None:
    assemble = add_step(run, "assemble", needs=writing, interactive=interactive)
    for section in section_numbers(run.written.draft):
        for reviewer in run.seat.reviewers:
            add_step(run, "review", section, needs=[assemble], reviewer=reviewer)


def add_step(
    run: Run,
    kind: str,
    section: int = 0,
    *,
    needs: Sequence[Step] = (),
    interactive: bool = False,
    **inputs: Any,
) -> Step:
    status = Step.Status.BLOCKED if needs else Step.Status.READY
    step = run.steps.create(
        kind=kind, section=section, status=status, interactive=interactive, inputs=inputs
    )
    step.needs.add(*needs)
    return step
