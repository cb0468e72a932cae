"""Put the sections together, spell cues and headings from the locks, and freeze the version."""

from agents.models import Response
from agents.pipeline.claims import Claim
from agents.pipeline.relay import WRITING_STEPS, rows_so_far
from review.services.lock_notes import flag_old_spellings
from review.services.succession import Answer, hand_down
from translation.services.locks import current_spelling
from translation.services.versions import freeze, version_rows


def run(claim: Claim) -> None:
    job, version = claim.step.run, claim.version
    steps = list(job.steps.filter(kind__in=WRITING_STEPS))
    responses = Response.objects.filter(call__step__in=steps)
    answered = {
        f"answered_{field}": ", ".join(sorted(set(responses.values_list(field, flat=True)) - {""}))
        for field in ("model", "effort")
    }
    with claim.finishing():
        rows = rows_so_far(job, current_spelling(version.translation), steps)
        freeze(version, rows, replaces=job.replaces_id, answered_engine=job.engine, **answered)
        if version.parent:
            answers = {
                int(note_id): Answer(*answer)
                for step in steps
                for note_id, answer in (step.result or {})["answers"].items()
            }
            hand_down(version.parent, version, version_rows(version.parent), rows, answers)
        flag_old_spellings(version)
