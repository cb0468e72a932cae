"""Beginning an evaluation, sealing its sample, and keeping its result."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from agents.budget import checked_budget
from agents.engines import get_engine
from agents.evaluation.identity import Identity, roles_in
from agents.models import Evaluation, Result, Seal, Step
from agents.pipeline.orders import Order, seat_for
from agents.pipeline.plans import begin_run, hold
from translation.errors import BadInput
from translation.models import Draft, Person, Seat, Translation, Version
from translation.phrases import phrase
from translation.signals import announce

LARGEST_SEED = 2**31 - 1
LARGEST_SIZE = 2_000


@dataclass(frozen=True)
class Setup:
    """What every kind of evaluation is asked with."""

    order: Order = Order()  # noqa: RUF009 (it is frozen)
    """Of this, the engine, model, effort and budget. Empty ones are the version's own."""
    seed: int = 1
    size: int = 0
    """0 asks for the kind's default."""
    person: Person | None = None


def begin(
    kind: Evaluation.Kind,
    translation: Translation,
    draft: Draft,
    setup: Setup,
    *,
    default_size: int,
    version: Version | None = None,
    other: Version | None = None,
    **options: Any,
) -> Evaluation:
    """Make the evaluation and its run. Add the steps in the same transaction.

    On a metered engine, nothing is spent until the run's estimate is accepted.
    """
    if not 0 <= setup.seed <= LARGEST_SEED:
        raise BadInput(phrase("A seed is from 0 to {largest}.", largest=LARGEST_SEED))
    if not 0 <= setup.size <= LARGEST_SIZE:
        raise BadInput(phrase("A sample size is from 1 to {largest}.", largest=LARGEST_SIZE))
    hold(translation.pk)
    seat = seat_to_try(translation, setup.order, version)
    run = begin_run(
        seat,
        setup.person,
        estimate_first=get_engine(seat.engine).is_metered,
        budget=checked_budget(setup.order.budget),
    )
    return run.evaluations.create(
        kind=kind,
        draft=draft,
        version=version,
        other=other,
        seed=setup.seed,
        size=setup.size or default_size,
        options=options,
        created_by=setup.person,
    )


def seat_to_try(translation: Translation, order: Order, version: Version | None) -> Seat:
    """A script that was kept on a local engine goes to no other unless that is asked for."""
    if version and order.engine in ("", version.seat.engine):
        own = version.seat
        if not order.model and not order.effort:
            return own
        order = replace(
            order,
            engine=own.engine,
            model=order.model or own.model,
            effort=order.effort or own.effort,
        )
    return seat_for(translation, order)


def evaluation_of(step: Step) -> Evaluation:
    """Each step of an evaluation names it in its inputs."""
    return Evaluation.objects.get(pk=step.inputs["evaluation"])


def steps_of(evaluation: Evaluation) -> list[Step]:
    return list(Step.objects.filter(run=evaluation.run, inputs__evaluation=evaluation.pk))


def digest_of(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, ensure_ascii=False).encode()).hexdigest()


def seal(evaluation: Evaluation, data: dict[str, Any]) -> Seal:
    # As it will be read back, so that anyone can check the digest against the stored data.
    stored = json.loads(json.dumps(data))
    return Seal.objects.create(evaluation=evaluation, data=stored, digest=digest_of(stored))


def conclude(
    evaluation: Evaluation,
    verdict: str,
    figures: dict[str, Any],
    *,
    size: int,
    tested: Identity,
    reason: str = "",
    steps: Iterable[Step] | None = None,
) -> Result:
    result = evaluation.results.create(
        verdict=verdict,
        reason=reason,
        size=size,
        model=tested.model,
        prompts=tested.prompts,
        roles=roles_in(steps_of(evaluation) if steps is None else steps),
        figures=figures,
    )
    if evaluation.kind == Evaluation.Kind.BACKTEST:
        # The verdict holds for that auditor's findings throughout the studio.
        judged = Translation.objects.filter(audits__model=tested.model).distinct()
        for work_id, translation_id in judged.values_list("work", "pk"):
            announce(work_id, translation_id)
    return result


def as_data(evaluation: Evaluation) -> dict[str, Any]:
    """What `evaluate --json` prints. Until there is a result, the verdict is null."""
    sealed = Seal.objects.filter(evaluation=evaluation).values_list("digest", flat=True).first()
    asked = {"id": evaluation.pk, "kind": evaluation.kind, "seed": evaluation.seed, "seal": sealed}
    if not (result := evaluation.result):
        has_line = evaluation.kind != Evaluation.Kind.VERSUS
        return {**asked, "verdict": None} | ({"passed": False} if has_line else {})
    kept = ("verdict", "reason", "size", "model", "prompts", "roles")
    return {**result.figures, **asked, **{name: getattr(result, name) for name in kept}}
