from datetime import timedelta

from django.db import models
from django.utils import timezone


class Presence(models.Model):
    """A worker's word that it is taking steps. It is renewed often, and soon goes stale.

    A team's web process keeps one too, with no slots.
    """

    LASTS = timedelta(seconds=15)

    queue = models.CharField(max_length=64, unique=True)
    name = models.TextField(help_text="Its machine and process.")
    slots = models.PositiveIntegerField()
    limit = models.PositiveIntegerField(help_text="Its STET_CONCURRENCY.")
    engines = models.JSONField(help_text="Those that it is set up for.")
    seen_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    @classmethod
    def fresh(cls) -> models.QuerySet["Presence"]:
        """Those of the workers."""
        return cls.of_all_processes().exclude(slots=0)

    @classmethod
    def of_all_processes(cls) -> models.QuerySet["Presence"]:
        return cls.objects.filter(seen_at__gt=timezone.now() - cls.LASTS)
