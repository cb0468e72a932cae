"""Everything on the producer's desk."""

from dataclasses import dataclass
from typing import Any

from agents.models import Step
from agents.pipeline.errands import unexplained_locks
from agents.pipeline.progress import runs_to_list
from review.models import Precedent
from review.services.amendments import pending_lock_change
from studio.presenters.locks import Item, lock_item
from translation.gates.rules import vocabulary
from translation.languages import get_language
from translation.models import Lock, Query, Rule, Translation
from translation.phrases import phrase
from translation.screenplay.brief import ITEMS, reader_of
from translation.screenplay.conflicts import find_clashes
from translation.screenplay.locked import TermKind
from translation.screenplay.mentions import occurrences
from translation.screenplay.model import Block
from translation.services import briefs, rules
from translation.services.drafts import cast_of, source_blocks
from translation.services.gating import gate_report
from translation.services.personas import personas_of
from translation.services.queries import is_suspiciously_silent

TITLES = {
    TermKind.TITLE: phrase("Title"),
    TermKind.NAME: phrase("Names"),
    TermKind.TERM: phrase("Terms"),
    TermKind.REFRAIN: phrase("Refrains and lyrics"),
    TermKind.ADDRESS: phrase("Forms of address"),
    TermKind.KEEP: phrase("Kept untranslated"),
    TermKind.FORBIDDEN: phrase("Forbidden"),
    TermKind.PLACE: phrase("Places"),
    TermKind.EXTENSION: phrase("Cue extensions"),
}


@dataclass
class Group:
    kind: TermKind
    title: str
    items: list[Item]

    @property
    def waiting(self) -> int:
        return sum(item.lock.is_waiting for item in self.items)


def desk_of(translation: Translation) -> dict[str, Any]:
    groups, current = _lock_groups(translation), translation.current
    clashes = list(dict.fromkeys(c for g in groups for item in g.items for c in item.clashes))
    answers = briefs.latest_answers(translation)
    listed = translation.rules.exclude(status=Rule.Status.REMOVED)
    errands = Step.objects.filter(
        run__translation=translation, run__version=None, run__evaluations=None, status="done"
    )
    change = pending_lock_change(current) if current else None
    return {
        "translation": translation,
        "groups": groups,
        "waiting": sum(group.waiting for group in groups),
        "conflicts": [clash for clash in clashes if not clash.is_loss],
        "losses": [clash for clash in clashes if clash.is_loss],
        "brief": [(name, item, answers.get(name)) for name, item in ITEMS.items()],
        "unconfirmed": sum(not answer.confirmed for answer in answers.values()),
        "unanswered": len(ITEMS) - len(answers),
        "rules": [(rule, rules.wording(rule)) for rule in listed],
        "pending_rules": listed.filter(status=Rule.Status.PENDING).count(),
        "vocabulary": vocabulary(),
        "runs": runs_to_list(translation),
        "last_errand": errands.exclude(kind__in=Step.QUESTIONS).defer("inputs").last(),
        "affected": change.affected if change else 0,
        "gates": gate_report(current, change.standards) if current and change else None,
        "reader": get_language(reader_of(briefs.brief_of(translation))),
        "unexplained": len(unexplained_locks(translation)),
        "queries": _queries(translation),
        "open_queries": translation.queries.filter(answer="").count(),
        "silent": bool(current and is_suspiciously_silent(current)),
        "draft": translation.work.drafts.latest(),
        "personas": personas_of(translation),
        "precedents": translation.precedents.prefetch_related("uses__version__translation__work"),
        "open_precedents": translation.precedents.filter(status__in=Precedent.WAITING).count(),
        "cast": cast_of(translation.work),
        "decisions": translation.decisions.select_related("person")[:8],
    }


def _lock_groups(translation: Translation) -> list[Group]:
    work = translation.work
    listed = translation.locks.exclude(status=Lock.Status.DELETED)
    terms = {lock: lock.term for lock in listed.prefetch_related("events__person")}
    places = occurrences(list(terms.values()), source_blocks(work), work.language)
    items = {
        lock.pk: lock_item(lock, len({place.key for place in places.get(term, ())}))
        for lock, term in terms.items()
    }
    for clash in find_clashes(terms.values(), work.language, translation.language):
        for lock_id in clash.locks:
            items[lock_id].clashes.append(clash)
    groups = (
        Group(kind, title, [item for item in items.values() if item.lock.kind == kind])
        for kind, title in TITLES.items()
    )
    return [group for group in groups if group.items]


def _queries(translation: Translation) -> list[tuple[Query, Block | None]]:
    """Open ones first, each with the source line that it is about."""
    queries = translation.queries.select_related("answered_by")
    blocks = {block.key: block for block in source_blocks(translation.work)} if queries else {}
    return [(q, blocks.get(q.key)) for q in sorted(queries, key=lambda q: bool(q.answer))]
