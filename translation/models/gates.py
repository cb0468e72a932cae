"""What the gates found in a version, and which findings a person let stand."""

from django.db import models

from translation.models.base import Immutable
from translation.models.versions import Translation, Version
from translation.models.works import Person


class Examination(Immutable):
    """One pass of all the gates over a version. A later pass stands beside an earlier one."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="examinations")
    standards = models.CharField(max_length=64, help_text="A digest of what it was held to.")
    results = models.JSONField(help_text="Each gate's status, counts, reason and trust.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Finding(Immutable):
    examination = models.ForeignKey(Examination, models.CASCADE, related_name="findings")
    gate = models.CharField(max_length=32)
    severity = models.CharField(max_length=8, choices=[("block", "blocks"), ("warn", "warns")])
    key = models.PositiveIntegerField(null=True)
    quote = models.TextField(blank=True)
    message = models.TextField()
    fingerprint = models.CharField(max_length=64)

    class Meta:
        ordering = ["id"]


class Waiver(Immutable):
    """A waiver is tied to the text that was judged, so it lasts as long as that text does."""

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="waivers")
    fingerprint = models.CharField(max_length=64)
    reason = models.TextField()
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["translation", "fingerprint"], name="waived_once"),
            models.CheckConstraint(name="waiver_has_a_reason", condition=~models.Q(reason="")),
        ]
