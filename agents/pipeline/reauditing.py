"""Having another model audit the scenes whose auditor failed its backtest."""

from dataclasses import replace

from django.db import transaction

from agents.engines import get_engine
from agents.evaluation.identity import AUDITING, Identity, prompts_of
from agents.evaluation.records import seat_to_try
from agents.evaluation.standing import auditor_of, failed_audits
from agents.models import Run
from agents.pipeline.graph import add_step
from agents.pipeline.orders import Order
from agents.pipeline.plans import begin_run, hold, why_busy
from agents.roles.auditor import AUDITOR
from translation.errors import BadInput, Conflict
from translation.models import Person, Version
from translation.phrases import phrase
from translation.services.contracts import story_of
from translation.services.versions import version_rows


@transaction.atomic
def start_reaudit(version: Version, order: Order, person: Person | None = None) -> Run:
    """Of the order, the engine, model and effort count. Empty ones are the version's own."""
    translation = hold(version.translation_id)
    if reason := why_busy(version):
        raise Conflict(reason)
    story = story_of(version.draft, version_rows(version))
    wanted = {audit.scene for audit in failed_audits(version)} & story.contracts.keys()
    if not wanted:
        raise Conflict(
            phrase("No scene of {version} rests on an auditor that failed.", version=version)
        )
    seat = seat_to_try(translation, replace(order, purpose=version.seat.purpose), version)
    engine = get_engine(seat.engine)
    model = engine.model_for(AUDITOR.name, AUDITOR.tier, seat.model)
    if model and auditor_of(translation, Identity(model, prompts_of(AUDITING))).has_failed:
        raise BadInput(phrase("“{model}” failed its backtest. Choose another model.", model=model))
    run = begin_run(seat, person, version, estimate_first=engine.is_metered)
    for section in sorted({scene.section for scene in story.scenes if scene.key in wanted}):
        scenes = [scene for scene in story.in_section(section) if scene.key in wanted]
        scope = [key for scene in scenes for key in scene.keys]
        blind = add_step(run, "blind", section, scope=scope, scenes=[s.key for s in scenes])
        add_step(run, "audit", section, needs=[blind], scope=scope)
    return run
