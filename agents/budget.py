"""Keeping a run within its budget, counting the calls that are still in flight."""

from collections.abc import Collection
from decimal import Decimal

from django.db.models import Sum

from agents.engines.base import MAX_TOKENS, Halt, Request
from agents.models import Response, Run, Step, Waste
from agents.pipeline.claims import Claim
from agents.prices import CACHE_WRITE, price_of
from translation.errors import BadInput
from translation.phrases import phrase

SHORTEST_REPLY = 4_000
"""With room for fewer tokens than this, a call would probably be cut off and wasted."""
LARGEST_BUDGET = 100_000
_BYTES_A_TOKEN = 2


class Crowded(Exception):
    """The budget has room for this call only once others have ended."""


def checked_budget(dollars: Decimal | None) -> Decimal | None:
    if dollars is None:
        return None
    if not dollars.is_finite() or not Decimal("0.01") <= dollars <= LARGEST_BUDGET:
        raise BadInput(
            phrase(
                "A budget is from 0.01 to {largest_budget:,} US dollars.",
                largest_budget=LARGEST_BUDGET,
            )
        )
    return round(dollars, 2)


def spent_by(run: Run) -> Decimal:
    """A correction is paid for from the budget of the run that called for it."""
    return cost_of_runs([run.pk, run.follows_id or 0])


def cost_of_runs(run_ids: Collection[int]) -> Decimal:
    paid = (kind.objects.filter(call__step__run__in=run_ids) for kind in (Response, Waste))
    return sum((each.aggregate(all=Sum("cost", default=0))["all"] for each in paid), Decimal(0))


def reserve(claim: Claim, request: Request, model: str) -> int:
    """Set aside the most that a metered call can cost, and return the longest reply it may have.

    0 means that there is no budget. Call this inside `claim.writing()`.
    """
    run = Run.objects.select_for_update().get(pk=claim.step.run_id)
    if run.budget is None:
        return 0
    price = price_of(model)
    if price is None:
        raise Halt(
            phrase(
                "The budget cannot be kept, because “{model}” has no price. Set one in "
                "STET_PRICES, or remove the budget.",
                model=model or "the default model",
            )
        )
    size = len(f"{request.system}{request.prompt}{request.schema}".encode())
    asking = size / _BYTES_A_TOKEN * price.input * CACHE_WRITE
    in_flight = run.steps.filter(status=Step.Status.RUNNING).exclude(pk=claim.step.pk)
    promised = in_flight.aggregate(total=Sum("reserved", default=0.0))["total"]
    spent = spent_by(run)
    left = float(run.budget - spent) - promised - asking

    if left >= MAX_TOKENS * price.output:
        longest = MAX_TOKENS
    elif promised:
        raise Crowded
    elif left >= SHORTEST_REPLY * price.output:
        longest = int(left / price.output)
    else:
        raise Halt(
            phrase(
                "${spent:.2f} of the ${budget:.2f} budget is spent, and the rest may not "
                "cover the next call. Raise the budget to go on.",
                spent=spent,
                budget=run.budget,
            )
        )
    claim.reserve(asking + longest * price.output)
    return longest
