"""Starting runs."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import Q

from agents.budget import checked_budget
from agents.engines import usable_engine
from agents.models import Run, Step
from agents.pipeline.graph import Graph, add_step
from agents.pipeline.orders import Order, seat_for
from agents.pipeline.queue import wake
from agents.pipeline.sending import sendable, sent_note, untouchable
from agents.pipeline.sharing import rehome
from agents.stages import STAGES, chosen_stages
from review.services.threads import Thread, open_threads
from translation.errors import BadInput, Conflict
from translation.models import Person, Seat, Translation, Version, Work
from translation.phrases import phrase
from translation.screenplay.text import clean
from translation.services.versions import begin_version
from translation.services.works import translation_into
from translation.signals import announce

NO_OPEN_NOTE = phrase("No note is open. Select text to add one.")
ONLY_PROTECTED = phrase(
    "Every open note is a model’s, on words that a person wrote or approved. "
    "Edit those lines, or choose “Send it” on a note."
)


@transaction.atomic
def start_translation(
    work: Work,
    language: str,
    order: Order,
    person: Person | None = None,
    *,
    estimate_first: bool = False,
) -> Run:
    """With `estimate_first`, nothing is spent until the run is resumed."""
    translation = hold(translation_into(work, language).pk)
    if reason := why_translating(translation):
        raise Conflict(reason)
    seat = seat_for(translation, order)
    version = begin_version(seat, work.drafts.latest(), Version.Origin.MACHINE, person=person)
    run = begin_run(
        seat,
        person,
        version,
        translation.current,
        estimate_first=estimate_first,
        budget=checked_budget(order.budget),
        unattended=order.unattended,
    )
    Graph(run, seat.stages).translation()
    rehome(work.pk)
    return run


@transaction.atomic
def start_stages(
    version: Version,
    stages: Collection[str],
    person: Person | None = None,
    *,
    budget: Decimal | None = None,
    estimate_first: bool = False,
) -> Run:
    """Run model stages, and any that they need, on a version that is already written."""
    hold(version.translation_id)
    if reason := why_busy(version):
        raise Conflict(reason)
    chosen = chosen_stages((), stages)
    if too_late := [name for name in chosen if STAGES[name].while_writing]:
        raise BadInput(
            phrase(
                "The {stage} stage can only run while a version is being written.",
                stage=too_late[0],
            )
        )
    run = begin_run(
        version.seat, person, version, estimate_first=estimate_first, budget=checked_budget(budget)
    )
    Graph(run, chosen).existing_version()
    if not run.steps.exists():
        raise BadInput(phrase("Choose a stage that still has something to do."))
    rehome(version.translation.work_id)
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
        raise Conflict(
            phrase("A new version was just made from {version}. Look at it first.", version=parent)
        )
    if not (threads := open_threads(parent)):
        raise Conflict(NO_OPEN_NOTE)
    if not (threads := sendable(parent, threads)):
        raise Conflict(ONLY_PROTECTED)
    run = _begin_revision(parent, person, instruction=clean(instruction).strip())
    steps: dict[int, Step] = {}
    for section, inputs in _revise_inputs(parent, threads).items():
        # A section waits only if the one before it is being revised too.
        before = [steps[section - 1]] if section - 1 in steps else []
        steps[section] = add_step(run, "revise", section, needs=before, interactive=True, **inputs)
    assemble = add_step(run, "assemble", needs=list(steps.values()), interactive=True)
    Graph(run, _judges_of_revision(run, audited=parent.translation.audits.exists())).judges(
        [assemble]
    )
    return run


def start_correction(trial: Step, revised: dict[str, Any] | None, threads: Sequence[Thread]) -> Run:
    """The one correction round: the scene that the trial improved, and the other rulings.

    With no such scene, it only carries the director's changes to locks through the text.
    """
    first = Run.objects.get(pk=trial.run_id)
    hold(first.translation_id)
    carried = ("budget", "out_dir", "reserved_until", "status", "engine")
    run = _begin_revision(first.written, first.created_by)
    run.follows = first
    for name in carried:
        setattr(run, name, getattr(first, name))
    run.save(update_fields=["follows", *carried])
    tried = []
    if revised:
        done = {"status": Step.Status.DONE, "inputs": {"trial": trial.pk}, "result": revised}
        tried.append(run.steps.create(kind="revise", section=revised["section"], **done))
    steps = [
        add_step(run, "revise", section, needs=tried, **inputs)
        for section, inputs in _revise_inputs(first.written, threads).items()
    ]
    assemble = add_step(run, "assemble", needs=[*tried, *steps])
    Graph(run, _judges_of_revision(run, audited=True)).judges([assemble], only_changed=True)
    return run


def _begin_revision(parent: Version, person: Person | None, instruction: str = "") -> Run:
    version = begin_version(
        parent.seat,
        parent.draft,
        Version.Origin.REVISION,
        parent=parent,
        person=person,
        instruction=instruction,
    )
    return begin_run(parent.seat, person, version, parent)


def _revise_inputs(parent: Version, threads: Iterable[Thread]) -> dict[int, dict[str, Any]]:
    by_section: dict[int, list[Thread]] = {}
    for thread in sorted(threads, key=lambda thread: thread.anchor.section):
        by_section.setdefault(thread.anchor.section, []).append(thread)
    return {
        section: {
            "notes": [asdict(sent_note(thread)) for thread in sent],
            "frozen": sorted(untouchable(parent, sent)),
        }
        for section, sent in by_section.items()
    }


def _judges_of_revision(run: Run, *, audited: bool) -> list[str]:
    """A revision is reviewed and audited again, but starts no further round by itself."""
    return ["audit"] * audited + ["cold_review"] * ("cold_review" in run.seat.stages)


def hold(translation_id: int) -> Translation:
    """Take turns with anyone else who is starting or resuming work on this translation."""
    return Translation.objects.select_for_update().get(pk=translation_id)


def why_translating(translation: Translation) -> str:
    under_way = Run.objects.filter(status__in=Run.UNDER_WAY, version__origin="machine")
    if under_way.filter(version__translation=translation, version__frozen_at=None).exists():
        return phrase(
            "A translation into {language_} is already under way.",
            language_=translation.language.name,
        )
    return ""


def why_busy(version: Version) -> str:
    """Why no new version can be made from this one now, or nothing."""
    frozen = Version.objects.exclude(frozen_at=None)
    written = version.frozen_at or frozen.filter(pk=version.pk).exists()
    near = Q(version=version) | Q(version__parent=version, version__frozen_at=None)
    under_way = Run.objects.filter(near, status__in=Run.UNDER_WAY).order_by("pk")
    busy = list(under_way.values_list("version", flat=True))
    if version.pk in busy:
        if written:
            return phrase("{version} is still being reviewed.", version=version)
        return phrase("{version} is still being written.", version=version)
    if not written:
        return phrase(
            "{version} was cancelled before it was written. Resume its run first.", version=version
        )
    if busy:
        return phrase(
            "{version} is being revised into {revision}.",
            version=version,
            revision=Version.objects.get(pk=busy[0]),
        )
    return ""


def begin_run(
    seat: Seat,
    person: Person | None,
    version: Version | None = None,
    replaces: Version | None = None,
    *,
    estimate_first: bool = False,
    **fields: Any,
) -> Run:
    engine = usable_engine(seat.engine)
    announce(seat.translation.work_id)
    wake()
    return seat.runs.create(
        translation=seat.translation,
        version=version,
        replaces=replaces,
        engine=engine.name,
        status=Run.Status.PROPOSED if estimate_first else Run.Status.ACTIVE,
        created_by=person,
        **fields,
    )
