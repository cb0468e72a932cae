"""The rest of what a producer decides, and the history of all of it."""

from django.db import models

from translation.models.base import Immutable, Permanent
from translation.models.locks import Lock
from translation.models.versions import Translation
from translation.models.works import Person


class BriefAnswer(Immutable):
    """An item's latest answer is the one that holds."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="brief_answers")
    item = models.CharField(max_length=32)
    value = models.TextField(blank=True)
    confirmed = models.BooleanField(help_text="False when taken from an earlier work.")

    class Meta:
        ordering = ["id"]


class Rule(Permanent):
    """Unlike a lock, a rule does nothing until it is confirmed."""

    class Status(models.TextChoices):
        PENDING = "pending"
        CONFIRMED = "confirmed"
        REMOVED = "removed"

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="rules")
    data = models.JSONField()
    sentence = models.TextField(blank=True, help_text="What a model compiled it from.")
    status = models.CharField(max_length=16, choices=Status)

    class Meta:
        ordering = ["id"]


class Decision(Immutable):
    translation = models.ForeignKey(Translation, models.CASCADE, related_name="decisions")
    person = models.ForeignKey(
        Person, models.PROTECT, null=True, related_name="+", help_text="None for a command."
    )
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]


class Query(Permanent):
    """A question that a model put to the producer instead of guessing."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="queries")
    asked_by = models.CharField(max_length=32, help_text="A role.")
    key = models.PositiveIntegerField(help_text="The block that it is about.")
    question = models.TextField()
    lock = models.ForeignKey(Lock, models.CASCADE, null=True, related_name="queries")
    about_contract = models.BooleanField(default=False)
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Persona(Permanent):
    """One of the simulated readers that a screening can seat."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="personas")
    number = models.PositiveIntegerField()
    description = models.TextField()
    seated = models.BooleanField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["translation", "number"], name="persona_number")
        ]
