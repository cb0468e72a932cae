"""Put the sections together, bring them up to today's locks, gate the whole, and freeze it."""

from agents.models import Response
from agents.pipeline.claims import Claim
from agents.pipeline.relay import WRITING_STEPS, rows_so_far
from agents.roles.reviser import REVISER
from agents.roles.translator import TRANSLATOR
from review.points import Point
from review.services.answers import note_late_answers
from review.services.lock_changes import note_unfixed, plan_lock_change
from review.services.notes import Author
from review.services.objections import Registrar
from review.services.precedents import record_use
from review.services.succession import Answer, hand_down
from translation.screenplay.scenes import scenes_of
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
        call__step__in=writers, call__role__in=(TRANSLATOR.name, REVISER.name)
    )
    answered = {
        f"answered_{field}": ", ".join(sorted(set(responses.values_list(field, flat=True)) - {""}))
        for field in ("model", "effort")
    }
    # A producer may have changed a lock after some of this text was written.
    since = parent.lock_revision if parent else min(result["lock_revision"] for result in results)
    change = plan_lock_change(job.translation, rows_so_far(version, steps), since)
    examined = examine(change.after, change.standards)

    with claim.finishing():
        freeze(
            version,
            examined,
            replaces=job.replaces_id,
            lock_revision=change.standards.lock_revision,
            relocked=change.changed_keys if parent else [],
            bases={scene: basis for result in results for scene, basis in result["bases"].items()},
            answered_engine=job.engine,
            **answered,
        )
        if parent:
            answers = {
                int(note_id): Answer(*answer)
                for result in results
                for note_id, answer in result["answers"].items()
            }
            hand_down(parent, version, version_rows(parent), change.after, answers)
        note_unfixed(version, change)
        record_use(version, {pk for result in results for pk in result["precedents"]})
        if not parent:
            note_late_answers(version, {pk for result in results for pk in result["answered"]})
        if slips := [Point(*slip) for result in results for slip in result.get("unrepaired", ())]:
            Registrar(version, scenes_of(change.after), "continuity", CONTINUITY).enter(slips)
