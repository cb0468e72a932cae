"""Setting a backtest going."""

from django.db import transaction

from agents.evaluation.backtest import forecasts
from agents.evaluation.backtest.placing import copies_for, lines_of
from agents.evaluation.backtest.subject import without_gaps
from agents.evaluation.records import Setup, begin
from agents.models import Evaluation
from agents.pipeline.graph import Graph, add_step
from agents.pipeline.sharing import rehome
from translation.errors import BadInput
from translation.models import Version
from translation.phrases import phrase
from translation.screenplay.scenes import scenes_of
from translation.services.versions import version_rows

DEFAULT_SIZE = 90
"""With this many, an auditor passes from 80 defects found and up to 3 false alarms."""


@transaction.atomic
def start_backtest(version: Version, setup: Setup) -> Evaluation:
    every = map(without_gaps, scenes_of(version_rows(version)))
    scenes = [scene for scene in every if scene.is_translated]
    if not (lines := lines_of(scenes)):
        raise BadInput(phrase("No scene of this version is translated whole."))
    evaluation = begin(
        Evaluation.Kind.BACKTEST,
        version.translation,
        version.draft,
        setup,
        default_size=DEFAULT_SIZE,
        version=version,
    )
    run, size = evaluation.run, min(evaluation.size, len(lines) * 4)
    expected = {
        "backtest_place": [forecasts.planting(scenes, 2 * size)],
        "backtest_seal": forecasts.auditing(scenes) * copies_for(evaluation.size, len(lines)),
        "backtest_score": [],
    }
    needs = Graph(run, ["contracts"]).contracts()
    for kind, forecast in expected.items():
        needs = [add_step(run, kind, needs=needs, evaluation=evaluation.pk, forecast=forecast)]
    rehome(version.translation.work_id)
    return evaluation
