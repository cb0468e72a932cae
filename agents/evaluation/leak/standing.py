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
    """The draft's last test that ran, in the version's own language if there is one."""
    tests = _tests_of(version.draft).select_related("version", "run__translation")
    ran = tests.filter(results__verdict__in=_RAN)
    return ran.filter(run__translation=version.translation_id).last() or ran.last() or tests.last()
