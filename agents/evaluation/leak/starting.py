"""A leak test that is asked for by itself. As a stage, the run's graph adds it."""

from django.db import transaction

from agents.evaluation.leak.sampling import default_size
from agents.evaluation.records import Setup, begin
from agents.models import Evaluation
from agents.pipeline.graph import Graph
from agents.pipeline.handover import recorded_steps
from agents.pipeline.sharing import rehome
from translation.models import Translation, Version


@transaction.atomic
def start_leak_test(
    translation: Translation,
    version: Version | None,
    setup: Setup,
    *,
    plant_spoiler: bool = False,
) -> Evaluation:
    """With no version, it tests what the latest draft's translators would be given."""
    evaluation = begin(
        Evaluation.Kind.LEAK,
        translation,
        version.draft if version else translation.work.drafts.latest(),
        setup,
        default_size=0,
        version=version,
        plant_spoiler=plant_spoiler,
    )
    if not evaluation.size:
        # Only now is it known which engine the run has.
        evaluation.size = default_size(evaluation.run.engine)
        evaluation.save(update_fields=["size"])
    # Where no translator has been at work, the packet is the standard profile's.
    graph = Graph(evaluation.run, [] if recorded_steps(version) else ["contracts"])
    graph.leak_test(evaluation, graph.contracts())
    rehome(translation.work_id)
    return evaluation
