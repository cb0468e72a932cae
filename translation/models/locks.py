"""Locks, and each change to them."""

from collections.abc import Sequence

from django.db import models

from translation.models.base import Immutable, Permanent, PermanentQuerySet
from translation.models.versions import Translation
from translation.models.works import Draft, Person
from translation.screenplay.locked import Term, TermKind

TERM_KINDS = [(kind.value, kind.value) for kind in TermKind]


class LockQuerySet(PermanentQuerySet["Lock"]):
    def changed_by_director(self) -> "LockQuerySet":
        """Those that a model reworded or lifted, and that no person has decided since."""
        changes = (LockEvent.Action.EDITED, LockEvent.Action.REJECTED)
        changed = self.filter(authority=Lock.Authority.DIRECTOR, events__action__in=changes)
        return changed.distinct().prefetch_related("events")


class Lock(Permanent):
    class Status(models.TextChoices):
        PENDING = "pending"
        APPROVED = "approved"
        REJECTED = "rejected"
        DELETED = "deleted"

    class Authority(models.TextChoices):
        PERSON = "person"
        DIRECTOR = "director"
        LEXICON = "lexicon"

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="locks")
    kind = models.CharField(max_length=16, choices=TERM_KINDS)
    source = models.TextField(blank=True)
    identity = models.TextField(help_text="What two locks of one kind cannot share.")
    target = models.TextField(blank=True, help_text="Empty when a model would not give one.")
    variants = models.JSONField(default=list)
    exceptions = models.JSONField(default=list, help_text="Block keys.")
    addressee = models.TextField(blank=True)
    scope = models.JSONField(default=list, help_text="Block keys; empty means everywhere.")
    scenes = models.TextField(blank=True, help_text="The scope as it was typed.")
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    authority = models.CharField(max_length=16, choices=Authority, default=Authority.LEXICON)

    reason = models.TextField(blank=True)
    query = models.TextField(blank=True, help_text="A question for the producer.")
    alternatives = models.JSONField(default=list)
    back_translations = models.JSONField(default=dict, help_text="By target or alternative.")
    explained_in = models.CharField(max_length=16, blank=True, help_text="A language code.")

    objects = LockQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["translation", "kind", "identity"], name="one_spelling"
            ),
            models.CheckConstraint(
                name="approved_lock_has_a_target",
                condition=~models.Q(status="approved", target=""),
            ),
        ]

    def __str__(self) -> str:
        if self.kind == TermKind.ADDRESS:
            where = f", in scenes {self.scenes}" if self.scenes else ""
            return f"{self.source} to {self.addressee}{where}"
        return self.source or self.target

    @property
    def applies(self) -> bool:
        return self.status in (self.Status.PENDING, self.Status.APPROVED)

    @property
    def is_spelling(self) -> bool:
        return self.kind not in (TermKind.ADDRESS, TermKind.FORBIDDEN)

    @property
    def takes_a_target(self) -> bool:
        """What is forbidden or kept is its own target, and can only be decided, not edited."""
        return self.kind not in (TermKind.FORBIDDEN, TermKind.KEEP)

    @property
    def last_event(self) -> "LockEvent | None":
        return max(self.events.all(), key=lambda event: event.pk, default=None)

    @property
    def suggestion(self) -> "LockEvent | None":
        """A translator's, until a person decides. What a model does meanwhile does not end it."""
        is_persons = self.authority == self.Authority.PERSON
        suggested = LockEvent.Action.SUGGESTED
        events = [each for each in self.events.all() if is_persons or each.action == suggested]
        return events[-1] if events and events[-1].action == suggested else None

    @property
    def is_lifted(self) -> bool:
        return (self.status, self.authority) == (self.Status.REJECTED, self.Authority.DIRECTOR)

    @property
    def overruled(self) -> list[str]:
        """The earlier targets that the director replaced, until a person decides."""
        if self.authority != self.Authority.DIRECTOR:
            return []
        held = (e.target for e in self.events.all() if e.action != LockEvent.Action.SUGGESTED)
        return [target for target in dict.fromkeys(held) if target != self.target]

    @property
    def is_waiting(self) -> bool:
        """Whether the producer has something to decide: the lock, or a suggestion for it."""
        return self.status == self.Status.PENDING or self.suggestion is not None

    @property
    def term(self) -> Term:
        """Prefetch `events` before asking this of many locks."""
        return self.term_after(list(self.events.all()))

    def term_after(self, events: Sequence["LockEvent"]) -> Term:
        accepted = {spelling.casefold() for spelling in ("", self.target, *self.variants)}
        # What a translator suggests was never ruled wrong, and may be a good word elsewhere.
        suggested = {e.target for e in events if e.action == LockEvent.Action.SUGGESTED}
        others = [
            *(event.target for event in events if event.action != LockEvent.Action.SUGGESTED),
            *(other for other in self.alternatives if other not in suggested),
        ]
        rivals = (other for other in others if other.casefold() not in accepted)
        return Term(
            TermKind(self.kind),
            self.source,
            self.target,
            binding=self.applies,
            pending=self.status == self.Status.PENDING,
            variants=tuple(self.variants),
            rivals=tuple(dict.fromkeys(rivals)) if self.is_spelling else (),
            exceptions=tuple(self.exceptions),
            addressee=self.addressee,
            scope=tuple(self.scope),
            id=self.pk,
        )


class LockEvent(Immutable):
    """A translation's locks are at revision N after its Nth event."""

    class Action(models.TextChoices):
        PROPOSED = "proposed"
        SUGGESTED = "suggested"
        APPROVED = "approved"
        EDITED = "edited"
        REJECTED = "rejected"
        DELETED = "deleted"
        REOPENED = "reopened"

    lock = models.ForeignKey(Lock, models.CASCADE, related_name="events")
    action = models.CharField(max_length=16, choices=Action)
    target = models.TextField(blank=True, help_text="The target after this, or the one suggested.")
    comment = models.TextField(blank=True)
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Glossary(Immutable):
    """What recurs in a draft and needs a lock, found once for all languages."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="glossary")
    entries = models.JSONField(help_text="Each has a kind, a source and a note.")
