"""Locks, and the record of who decided what."""

from django.db import models

from translation.models.base import Immutable, Permanent
from translation.models.versions import Translation
from translation.models.works import Person
from translation.screenplay.locked import Term, TermKind


class Lock(Permanent):
    class Status(models.TextChoices):
        PENDING = "pending"
        APPROVED = "approved"
        REJECTED = "rejected"

    class Authority(models.TextChoices):
        PERSON = "person"
        DIRECTOR = "director"
        LEXICON = "lexicon"

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="locks")
    kind = models.CharField(max_length=16, choices=[(k.value, k.value) for k in TermKind])
    source = models.TextField()
    folded = models.TextField(help_text="The source in the form that matching uses.")
    target = models.TextField(blank=True, help_text="Empty when a model would not give one.")
    reason = models.TextField(blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    authority = models.CharField(max_length=16, choices=Authority, default=Authority.LEXICON)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["translation", "kind", "folded"], name="one_spelling"),
            models.CheckConstraint(
                name="approved_lock_has_a_target",
                condition=~models.Q(status="approved", target=""),
            ),
        ]

    @property
    def term(self) -> Term:
        binding = self.status != self.Status.REJECTED
        return Term(TermKind(self.kind), self.source, self.target, binding)


class LockEvent(Immutable):
    class Action(models.TextChoices):
        PROPOSED = "proposed"
        APPROVED = "approved"
        EDITED = "edited"
        REJECTED = "rejected"

    lock = models.ForeignKey(Lock, models.CASCADE, related_name="events")
    action = models.CharField(max_length=16, choices=Action)
    target = models.TextField(blank=True, help_text="The lock's target after this event.")
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
