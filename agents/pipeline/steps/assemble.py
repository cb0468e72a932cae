"""Put the sections together, bring them up to today's locks, gate the whole, and freeze it."""

from agents.models import Response, Run
from agents.pipeline.claims import Claim
from agents.pipeline.relay import WRITING_STEPS, rows_so_far
from agents.pipeline.sending import closed_keys
from agents.roles.polisher import POLISHER
from agents.roles.reviser import REVISER
from agents.roles.translator import TRANSLATOR
from review.points import Point
from review.services.answers import note_late_answers
from review.services.lock_changes import LockChange, note_unfixed, plan_lock_change
from review.services.notes import Author
from review.services.objections import Registrar
from review.services.precedents import record_use
from review.services.redrafts import Redraft
from review.services.succession import Answer, hand_down
from review.services.threads import threads_on
from translation.models import Version
from translation.screenplay.contracts import Story
from translation.screenplay.rows import Row
from translation.screenplay.scenes import scenes_of
from translation.screenplay.wordings import reworded, wordings_of
from translation.services.contracts import story_of
from translation.services.gating import examine
from translation.services.versions import freeze, version_rows

CONTINUITY = Author("Continuity check", "auditor")


def run(claim: Claim) -> None:
    job = claim.step.run
    version, parent = job.written, job.written.parent
    steps = list(job.steps.filter(kind__in=WRITING_STEPS))
    results = [step.result or {} for step in steps]
    writers = [step.inputs.get("trial", step.pk) for step in steps]
    responses = Response.objects.filter(
        call__step__in=writers, call__role__in=(TRANSLATOR.name, POLISHER.name, REVISER.name)
    )
    answered = {
        f"answered_{field}": ", ".join(sorted(set(responses.values_list(field, flat=True)) - {""}))
        for field in ("model", "effort")
    }
    # A producer may have changed a lock after some of this text was written.
    since = parent.lock_revision if parent else min(result["lock_revision"] for result in results)
    answers = {
        int(note_id): Answer(*answer)
        for result in results
        for note_id, answer in result.get("answers", {}).items()
    }
    rows = rows_so_far(version, steps)
    if parent and version.origin == Version.Origin.REVISION:
        rows, answers = _sparing(parent, rows, answers)
    change = plan_lock_change(job.translation, rows, since)
    examined = examine(change.after, change.standards)
    redraft = Redraft(version) if version.origin == Version.Origin.NEW_DRAFT else None
    bases = {scene: basis for result in results for scene, basis in result["bases"].items()}

    with claim.finishing():
        freeze(
            version,
            examined,
            replaces=job.replaces_id,
            lock_revision=change.standards.lock_revision,
            relocked=_relocked(change, redraft) if parent else [],
            bases=redraft.bases() | bases if redraft else bases,
            answered_engine=job.engine,
            **answered,
        )
        if parent:
            families = redraft.difference.families if redraft else None
            hand_down(parent, version, version_rows(parent), change.after, answers, families)
        if redraft:
            reviewed = job.steps.filter(kind="review").values_list("section", flat=True)
            redraft.settle(change.after, set(reviewed))
            _name_scenes_to_audit(job, story_of(version.draft, change.after))
        note_unfixed(version, change)
        record_use(version, {pk for result in results for pk in result["precedents"]})
        if not parent:
            note_late_answers(version, {pk for result in results for pk in result["answered"]})
        if slips := [Point(*slip) for result in results for slip in result.get("unrepaired", ())]:
            Registrar(version, scenes_of(change.after), "continuity", CONTINUITY).enter(slips)


def _sparing(
    parent: Version, rows: list[Row], answers: dict[int, Answer]
) -> tuple[list[Row], dict[int, Answer]]:
    """Take back what was rewritten in lines that a person approved while the reviser worked."""
    sent = [thread for thread in threads_on(parent) if thread.note.pk in answers]
    before, after = wordings_of(version_rows(parent)), wordings_of(rows)
    spared = {key: before[key] for key in closed_keys(parent, sent) if after[key] != before[key]}
    void = {thread.note.pk for thread in sent if thread.anchor.start_key in spared}
    return reworded(rows, spared), {pk: each for pk, each in answers.items() if pk not in void}


def _relocked(change: LockChange, redraft: Redraft | None) -> list[int]:
    """A new draft's own cues and headings are spelled here too, but follow no changed lock."""
    revised = redraft.difference.revised if redraft else ()
    return [key for key in change.changed_keys if key not in revised]


def _name_scenes_to_audit(job: Run, story: Story) -> None:
    """Every changed scene and no other, even where a new source gave the same translation."""
    for step in job.steps.filter(kind="blind"):
        scope = set(step.inputs["scope"])
        ready = (s for s in story.scenes if s.key in story.contracts and s.is_translated)
        step.inputs["scenes"] = [scene.key for scene in ready if scene.key in scope]
        step.save(update_fields=["inputs"])
