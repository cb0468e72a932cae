"""How an auditor did in the studio's backtests, and what follows for its findings."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast

from agents.evaluation.identity import Identity
from agents.models import Evaluation, Result
from review.models import Audit
from review.services.audits import audits_of
from review.services.corrections import Correction, unconfirmed
from translation.models import Translation, Version
from translation.screenplay.scenes import scenes_of
from translation.services.versions import version_rows

Record = Literal["passed", "failed", "inconclusive", "never_tested"]
_Verdict = Result.Verdict


@dataclass(frozen=True)
class Auditor:
    """A model with its prompts, and the backtest that speaks for it."""

    identity: Identity
    result: Result | None = None

    @property
    def standing(self) -> Record:
        return cast(Record, self.result.verdict) if self.result else "never_tested"

    @property
    def has_passed(self) -> bool:
        return self.standing == "passed"

    @property
    def has_failed(self) -> bool:
        return self.standing == "failed"


def identity_in(audit: Audit) -> Identity:
    return Identity(audit.model, audit.prompts)


def auditor_of(translation: Translation, identity: Identity) -> Auditor:
    """The latest conclusive backtest holds, in this pair of languages if there is one."""
    if not identity.prompts:
        return Auditor(identity)
    results = Result.objects.filter(
        evaluation__kind=Evaluation.Kind.BACKTEST,
        verdict__in=(_Verdict.PASSED, _Verdict.FAILED, _Verdict.INCONCLUSIVE),
        **identity._asdict(),
    ).select_related("evaluation__run__translation__work")
    if not identity.model:
        # Nothing shows that two unnamed models are one. Only a work's own backtests are likely
        # to be of the same, and they can count against it but never for it.
        results = results.filter(evaluation__draft__work=translation.work_id)

    def rank(result: Result) -> tuple[bool, bool, int]:
        same_pair = _pair(result.evaluation.run.translation) == _pair(translation)
        return result.verdict != _Verdict.INCONCLUSIVE, same_pair, result.pk

    result = max(results, key=rank, default=None)
    if result and not identity.model and result.verdict != _Verdict.FAILED:
        return Auditor(identity)
    return Auditor(identity, result)


def _pair(translation: Translation) -> tuple[str, str]:
    return translation.work.language_code, translation.language_code


def auditors_of(translation: Translation, audits: Iterable[Audit]) -> dict[Identity, Auditor]:
    identities = dict.fromkeys(map(identity_in, audits))
    return {identity: auditor_of(translation, identity) for identity in identities}


def failed_audits(version: Version) -> list[Audit]:
    """The audits that hold on a version and whose auditor has failed."""
    translation = version.translation
    every = translation.audits.order_by().values_list("model", "prompts").distinct()
    failed = {each for each in every if auditor_of(translation, Identity(*each)).has_failed}
    if not failed:
        return []
    audits = audits_of(version, scenes_of(version_rows(version))).values()
    return [audit for audit in audits if identity_in(audit) in failed]


def to_confirm(version: Version) -> list[Correction]:
    """The corrections that rest on the word of an auditor that has not passed, as of now."""
    corrections = unconfirmed(version)
    auditors = auditors_of(version.translation, (each.audit for each in corrections))
    return [each for each in corrections if not auditors[identity_in(each.audit)].has_passed]
