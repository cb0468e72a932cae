"""Lessons from one work that later works are told."""

from django.db import models

from translation.models import Person, Translation, Version
from translation.models.base import Immutable, Permanent


class Precedent(Permanent):
    """One line about a failure that recurred across scenes. It quotes no script."""

    class Status(models.TextChoices):
        OFFERED = "offered"
        ACCEPTED = "accepted"
        REOPENED = "reopened"
        RETIRED = "retired"

    WAITING = (Status.OFFERED, Status.REOPENED)

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="precedents")
    category = models.CharField(max_length=16)
    text = models.TextField()
    scenes = models.PositiveIntegerField(help_text="In how many it had failed.")
    status = models.CharField(max_length=16, choices=Status, default=Status.OFFERED)
    decided_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["translation", "category"], name="one_lesson_a_kind")
        ]


class PrecedentUse(Immutable):
    precedent = models.ForeignKey(Precedent, models.CASCADE, related_name="uses")
    version = models.ForeignKey(Version, models.CASCADE, related_name="precedent_uses")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["precedent", "version"], name="applied_once")
        ]
