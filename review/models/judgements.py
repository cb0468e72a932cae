"""What the judges made of a version, and how the director ruled on it."""

from django.db import models

from review.models.notes import Note
from translation.models import Draft, Lock, Translation, Version
from translation.models.base import Immutable


class Audit(Immutable):
    """One scene's audit. It holds for every version in which the scene has the same words."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="audits")
    scene = models.PositiveIntegerField(help_text="The key of its first block.")
    digest = models.CharField(max_length=64, help_text="Of the translated text.")
    basis = models.CharField(max_length=16, help_text="Of the contract and ledger.")
    reading = models.JSONField(help_text="The contract as reconstructed blind.")
    points = models.JSONField(help_text="What was found wrong.")
    examined = models.PositiveIntegerField(help_text="Beats and action lines.")
    model = models.TextField(blank=True, default="", help_text="The auditor, as it answered.")
    prompts = models.CharField(
        max_length=64, blank=True, default="", help_text="A hash of its prompts, if one was kept."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Publication(Immutable):
    """An audit's findings were entered on this version, and so pass to its descendants."""

    audit = models.ForeignKey(Audit, models.CASCADE, related_name="publications")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class Objection(Immutable):
    """A judge's finding. These rows are the append-only log of failures."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="objections")
    audit = models.ForeignKey(Audit, models.CASCADE, null=True, related_name="objections")
    note = models.ForeignKey(Note, models.CASCADE, related_name="objections")
    stage = models.CharField(max_length=16)
    category = models.CharField(max_length=16)
    severity = models.CharField(max_length=8, choices=[("fail", "fails"), ("warn", "warns")])
    scene = models.PositiveIntegerField()
    key = models.PositiveIntegerField()
    keys = models.JSONField(help_text="Every block that it is about.")
    message = models.TextField()
    digest = models.CharField(max_length=64, help_text="Of those blocks' translation.")
    repeated = models.BooleanField(help_text="The same was found here before.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Ruling(Immutable):
    class Route(models.TextChoices):
        TRANSLATOR = "translator", "to the translator"
        CONTRACT = "contract", "to the contract"
        LOCK = "lock", "to a lock"
        SOURCE = "source", "source level"
        DISMISSED = "dismissed"

    class AtSource(models.TextChoices):
        DIRECTION = "direction", "leave to direction"
        WRITER = "writer", "ask the writer"
        KEEP = "keep"

    objection = models.OneToOneField(Objection, models.CASCADE, related_name="ruling")
    route = models.CharField(max_length=16, choices=Route)
    at_source = models.CharField(max_length=16, choices=AtSource, blank=True)
    lock = models.ForeignKey(Lock, models.CASCADE, null=True, related_name="+")
    reason = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(name="ruling_has_a_reason", condition=~models.Q(reason=""))
        ]


class Probe(Immutable):
    """A meaning that may not travel, and a neutral question that tests whether it did."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="probes")
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="+")
    key = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)
    quote = models.TextField()
    risk = models.TextField()
    options = models.JSONField()
    question = models.TextField()
    expected = models.TextField()

    class Meta:
        ordering = ["key", "id"]


class Screening(Immutable):
    """A simulated audience's reading of a version."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="screenings")
    data = models.JSONField(help_text="A review.screening.Outcome.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Appraisal(Immutable):
    """A simulated investor's verdict on a version."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="appraisals")
    investor = models.TextField()
    verdict = models.CharField(max_length=16)
    reasons = models.JSONField()

    class Meta:
        ordering = ["id"]
