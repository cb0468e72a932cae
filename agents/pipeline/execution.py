"""Running one step, and deciding what follows from each way it can fail."""

import logging
import random
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from agents.budget import Crowded
from agents.calls import Stuck
from agents.engines.base import Halt, NeedsPerson, Transient
from agents.models import Run, Step
from agents.pipeline.claims import Claim, ClaimLost, NeedsApproval, NotWanted
from agents.pipeline.queue import work_waiting
from agents.pipeline.sharing import rehome
from agents.pipeline.steps import STEPS
from translation.phrases import phrase
from translation.services import outages

MOST_RETRIES = 7
LONGEST_WAIT_SECONDS = 300
_TURN = timedelta(seconds=1)

logger = logging.getLogger(__name__)


def execute(step_id: int, token: UUID) -> None:
    claim = outages.patiently(lambda: Claim.begin(step_id, token))
    if claim:
        with suppress(ClaimLost), claim.heartbeat():
            _attempt(claim)
        work_waiting.set()


def _attempt(claim: Claim) -> None:
    try:
        STEPS[claim.step.kind].run(claim)
    except ClaimLost:
        raise
    except Exception as error:
        failure = error
    else:
        return
    outages.patiently(lambda: _settle(claim, failure))


def _settle(claim: Claim, error: Exception) -> None:
    match error:
        case NotWanted():
            claim.release(Step.Status.READY)
        case NeedsPerson():
            claim.release(Step.Status.PARKED)
        case NeedsApproval():
            claim.release(Step.Status.AWAITING)
        case Crowded():
            claim.release(Step.Status.READY, not_before=timezone.now() + _TURN)
        case Stuck():
            claim.release(Step.Status.STUCK, message=str(error), result=error.details)
        case Transient():
            _retry_later(claim, error)
        case Halt():
            _pause(claim, str(error))
        case _ if cause := outages.noticed(error):
            _retry_later(claim, Transient(cause))
        case _:
            kind = type(error).__name__
            _pause(claim, phrase("Stet failed with {kind}; its log has the details.", kind=kind))
            # Not reached if the claim is gone, as when the work was deleted under the step.
            logger.error("Step %s failed", claim.step.pk, exc_info=error)


def _retry_later(claim: Claim, error: Transient) -> None:
    failures = claim.step.failures + 1
    if failures > MOST_RETRIES:
        _pause(
            claim,
            phrase(
                "Tried {failures} times. {error_} Resume when the service is back.",
                failures=failures,
                error_=error,
            ),
        )
        return
    backoff = settings.STET_BACKOFF_SECONDS * 2 ** (failures - 1) * random.uniform(1, 1.25)
    wait = min(max(backoff, error.retry_after), LONGEST_WAIT_SECONDS)
    claim.release(
        Step.Status.READY,
        failures=failures,
        not_before=timezone.now() + timedelta(seconds=wait),
        message=phrase(
            "Trying again ({failures} of {most_retries}) after {wait:.0f} s. {error_}",
            failures=failures,
            most_retries=MOST_RETRIES,
            wait=wait,
            error_=error,
        ),
    )


def _pause(claim: Claim, message: str) -> None:
    with claim.writing():
        active = Run.objects.filter(pk=claim.step.run_id, status=Run.Status.ACTIVE)
        active.update(status=Run.Status.PAUSED, message=message)
        claim.release(Step.Status.READY, failures=0, message="")
        rehome(claim.step.run.translation.work_id)
