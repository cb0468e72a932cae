"""Everything that a translation is held to, as it stands at one moment."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Exists, Max, OuterRef
from pydantic import TypeAdapter

from translation.gates.additions import separate
from translation.gates.base import Subject
from translation.gates.rules import parse_rules
from translation.languages import get_language
from translation.models import Contract, Draft, LockEvent, Rule, Translation
from translation.screenplay.addresses import in_use
from translation.screenplay.locked import Term
from translation.screenplay.model import Block
from translation.screenplay.rows import Row
from translation.screenplay.spelling import Spelling
from translation.services.briefs import brief_of
from translation.services.memos import memo


@dataclass(frozen=True)
class Standards:
    source: str
    target: str
    terms: tuple[Term, ...]
    rules: tuple[dict[str, Any], ...]
    brief: dict[str, str]
    waived: tuple[str, ...]
    lock_revision: int
    addressees: dict[int, str] = field(default_factory=dict)
    inferred: dict[int, str] = field(default_factory=dict)
    """The setting of each heading that needs one in the target's layout, by key."""

    @classmethod
    def of(cls, translation: Translation) -> "Standards":
        # The revision is counted first: a decision that lands in between then looks newer than
        # it is, and is at worst carried through a second time.
        revision = lock_revision(translation)
        confirmed = translation.rules.filter(status=Rule.Status.CONFIRMED)
        brief = brief_of(translation)
        reached, last_key = _reach(translation)
        latest = _said_by_contracts(translation, reached)
        needs_settings = (brief.get("layout") or translation.language.layout) != "korean"
        return cls(
            source=translation.work.language_code,
            target=translation.language_code,
            terms=tuple(_scoped_up_to(term, last_key) for term in _terms(translation)),
            rules=tuple(rule.data for rule in confirmed),
            brief=brief,
            waived=tuple(translation.waivers.values_list("fingerprint", flat=True)),
            lock_revision=revision,
            addressees={int(key): to for _, said in latest.values() for key, to in said.items()},
            inferred={key: found for key, (found, _) in latest.items() if found and needs_settings},
        )

    @classmethod
    def load(cls, stored: object) -> "Standards":
        return _STANDARDS.validate_python(stored)

    def dump(self) -> Any:
        return _STANDARDS.dump_python(self, mode="json")

    @cached_property
    def spelling(self) -> Spelling:
        source, target = get_language(self.source), get_language(self.target)
        return Spelling(source, target, self.terms, self.inferred)

    def told_to_a_writer(self, blocks: Sequence[Block]) -> list[Term]:
        """The locks that these blocks need, and none that would give the story away."""
        return in_use(
            self.spelling.occurring(blocks), blocks, self.addressees, self.spelling.source
        )

    @property
    def digest(self) -> str:
        """Changes whenever the gates could give another result for the same text."""
        subject = self.subject([])
        held_to = (self.terms, self.rules, sorted(subject.converts), self.addressees)
        return hashlib.sha256(repr(held_to).encode()).hexdigest()

    def subject(self, rows: Sequence[Row], keys: frozenset[int] | None = None) -> Subject:
        judged, extras = separate(rows)
        return Subject(
            get_language(self.source),
            get_language(self.target),
            judged,
            keys,
            extras,
            terms=self.terms,
            addressees=self.addressees,
            rules=parse_rules(list(self.rules)),
            converts=frozenset(
                item for item in ("units", "money") if self.brief.get(item) == "convert"
            ),
        )


_STANDARDS = TypeAdapter(Standards)


def _terms(translation: Translation) -> list[Term]:
    """Not by prefetching, which builds a queryset for each of a feature's hundreds of locks."""
    locks, events = list(translation.locks.all()), defaultdict(list)
    happened = LockEvent.objects.filter(lock__translation=translation)
    for event in happened.only("lock", "action", "target"):
        events[event.lock_id].append(event)
    return [lock.term_after(events[lock.pk]) for lock in locks]


def _reach(translation: Translation) -> tuple[int | None, int | None]:
    """The number and highest key of the last draft that it has begun, if there is a later one.

    What is known only of later drafts must not make its versions' gates look out of date.
    """
    drafts = Draft.objects.filter(work=translation.work_id)
    begun = Exists(translation.versions.filter(draft=OuterRef("pk")))
    listed = list(drafts.annotate(begun=begun).values_list("number", "begun"))
    reached = max((number for number, is_begun in listed if is_begun), default=None)
    if reached in (None, listed[-1][0]):
        return None, None
    return reached, drafts.filter(number=reached).aggregate(last=Max("blocks__key"))["last"]


def _scoped_up_to(term: Term, last_key: int | None) -> Term:
    scope = tuple(key for key in term.scope if key <= last_key) if last_key else ()
    return replace(term, scope=scope) if scope else term


def _said_by_contracts(
    translation: Translation, reached: int | None
) -> dict[int, tuple[str, dict[str, str]]]:
    """Each scene's setting and addressees, those of a later draft after those of an earlier."""
    contracts = Contract.objects.filter(draft__work=translation.work_id)
    if reached:
        contracts = contracts.filter(draft__number__lte=reached)
    fields = ("draft", "scene", "data__setting", "data__addressees")
    latest: dict[int, tuple[str, dict[str, str]]] = {}
    for _, stored in groupby(
        contracts.order_by("draft__number", "id").values_list(*fields), itemgetter(0)
    ):
        ours = {scene: (setting, addressees) for _, scene, setting, addressees in stored}
        latest = {scene: said for scene, said in latest.items() if scene not in ours} | ours
    return latest


def lock_revision(translation: Translation) -> int:
    return LockEvent.objects.filter(lock__translation=translation).count()


def locks_changed_since(translation: Translation, revision: int) -> set[int]:
    """The locks that were decided on after that revision."""
    events = LockEvent.objects.filter(lock__translation=translation)[revision:]
    decisions = (LockEvent.Action.APPROVED, LockEvent.Action.EDITED)
    return {event.lock_id for event in events if event.action in decisions}


def shared_standards(translation: Translation, stamp: object) -> Standards:
    """`Standards.of` for pages: read once for all who look, under a `standards_stamp`."""
    return memo("standards", translation, stamp, lambda: Standards.of(translation))
