"""Which leak test speaks for a draft. A control with a planted spoiler never does."""

from django.db.models import Q, QuerySet

from agents.models import Evaluation, Result, Run
from translation.models import Draft, Version

_SETTLED = (Result.Verdict.PASSED, Result.Verdict.FAILED)
_RAN = (*_SETTLED, Result.Verdict.INCONCLUSIVE)


def _tests_of(draft: Draft) -> QuerySet[Evaluation]:
    return draft.evaluations.filter(kind=Evaluation.Kind.LEAK, options__plant_spoiler=False)


def is_due(draft: Draft) -> bool:
    """Whether the stage still has to run. One that was cancelled or examined nothing has not."""
    pending = Q(results=None, run__status__in=Run.UNDER_WAY)
    staged = Q(run__version__isnull=False) & (pending | Q(results__verdict__in=_RAN))
    return not _tests_of(draft).filter(staged | Q(results__verdict__in=_SETTLED)).exists()


def latest_for(version: Version) -> Evaluation | None:
    """The last test of the packets that this text came from, or else of the nearest others.

    A failure stands until a later test passes: an inconclusive one does not clear it.
    """
    tests = _tests_of(version.draft).select_related("version", "run__translation")
    ran = tests.filter(results__verdict__in=_RAN)
    own = ran.filter(version__in=version.lineage())
    nearest = own or ran.filter(run__translation=version.translation_id) or ran
    settled = nearest.filter(results__verdict__in=_SETTLED).last()
    if settled and settled.results.filter(verdict=Result.Verdict.FAILED).exists():
        return settled
    return nearest.last() or tests.last()
