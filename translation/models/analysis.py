"""What is known of a draft before it is translated. It comes from the source alone."""

from django.db import models

from translation.models.base import Immutable
from translation.models.works import Draft, Person


class Analysis(Immutable):
    """One source reader's findings, which the director merges into contracts.

    Scenes that a reader missed may be added by a later row.
    """

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="analyses")
    role = models.CharField(max_length=32)
    section = models.PositiveIntegerField(help_text="0 for the whole script.")
    data = models.JSONField()

    class Meta:
        ordering = ["section", "id"]


class Contract(Immutable):
    """A scene's latest contract is the one that holds, for every language."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="contracts")
    scene = models.PositiveIntegerField(help_text="The key of its first block.")
    revision = models.PositiveIntegerField(default=1)
    data = models.JSONField()
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["draft", "scene", "revision"], name="contract_revision")
        ]
