"""Runs, their resumable steps, and every recorded model call.

These rows are the queue. Celery only delivers them, because its brokers lose jobs on a kill.
"""

from django.db import models
from django.utils.translation import gettext as _

from translation.models import Draft, Person, Seat, Translation, Version
from translation.models.base import Immutable, Permanent


class Run(Permanent):
    """A job: writing or judging a version, or an errand or evaluation, which has none."""

    class Status(models.TextChoices):
        PROPOSED = "proposed", "waiting for its estimate to be accepted"
        ACTIVE = "active"
        PAUSED = "paused"
        CANCELLED = "cancelled"
        FINISHED = "finished"

    UNDER_WAY = (Status.PROPOSED, Status.ACTIVE, Status.PAUSED)

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="runs")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="runs")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="runs")
    replaces = models.ForeignKey(
        Version,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The new version becomes current only if this one still is.",
    )
    follows = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="sequels", help_text="What started it."
    )
    engine = models.CharField(max_length=32)
    budget = models.DecimalField(max_digits=9, decimal_places=2, null=True, help_text="US dollars.")
    unattended = models.BooleanField(default=False, help_text="Goes on past approvals.")
    pilot_approved_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    message = models.TextField(blank=True, help_text="Why the run is paused.")
    out_dir = models.TextField(blank=True, help_text="Where a command still owes its files.")
    reserved_until = models.DateTimeField(
        null=True, help_text="While a command works on its own run, the server leaves it alone."
    )
    created_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if not self.version and self.steps.filter(kind__in=Step.QUESTIONS).exists():
            return _("A question about a line or note")
        if not self.version and (evaluation := self.evaluations.first()):
            return str(evaluation)
        return str(self.version or _("An errand for the desk"))

    @property
    def written(self) -> Version:
        """The version, for code that only a run with one can reach."""
        assert self.version is not None
        return self.version

    @property
    def draft(self) -> Draft:
        """The source that it works on. An errand has none."""
        return self.version.draft if self.version else self.evaluations.get().draft


class Step(Permanent):
    """A unit that can be run again from its start without repeating a stored call."""

    class Status(models.TextChoices):
        BLOCKED = "blocked", "waiting for earlier steps"
        READY = "ready"
        QUEUED = "queued", "claimed and handed to Celery"
        RUNNING = "running"
        PARKED = "parked", "waiting for a pasted reply"
        AWAITING = "awaiting", "waiting for the producer's approval"
        STUCK = "stuck", "sent back too often, and waiting for a person"
        DONE = "done"

    CLAIMED = (Status.QUEUED, Status.RUNNING)
    QUESTIONS = ("alternatives", "literal", "interpreter")
    """The kinds that answer a person beside the line or note that they asked about."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps")
    kind = models.CharField(max_length=32)
    section = models.PositiveIntegerField(default=0)
    needs = models.ManyToManyField("self", symmetrical=False, related_name="needed_by")
    interactive = models.BooleanField(default=False, help_text="Someone is waiting: goes first.")
    status = models.CharField(max_length=16, choices=Status, default=Status.BLOCKED)
    claim = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    not_before = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0, help_text="Transient failures in a row.")
    reserved = models.FloatField(default=0, help_text="The most that its call in flight can cost.")
    lenient = models.BooleanField(default=False, help_text="Keep what is usable and go on.")
    message = models.TextField(blank=True)
    inputs = models.JSONField(default=dict, help_text="Fixed once, so a rerun asks the same.")
    result = models.JSONField(null=True, help_text="While stuck, the reply that was refused.")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["status"])]
        constraints = [
            models.CheckConstraint(
                name="claimed_step_has_a_lease",
                condition=~models.Q(status__in=["queued", "running"])
                | models.Q(claim__isnull=False, lease_until__isnull=False),
            )
        ]


class Call(Immutable):
    """A request to a model. It is finished once it has a Response."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="calls")
    attempt = models.PositiveIntegerField(help_text="How often it had been sent back.")
    digest = models.CharField(max_length=64)
    role = models.CharField(max_length=32)
    requested_model = models.CharField(max_length=200, blank=True)
    requested_effort = models.CharField(max_length=16, blank=True)
    system = models.TextField()
    prompt = models.TextField()
    schema = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["step", "attempt", "digest"], name="call_made_once")
        ]


class Response(Immutable):
    call = models.OneToOneField(Call, models.CASCADE, related_name="response")
    text = models.TextField(blank=True)
    stop = models.CharField(max_length=16)
    model = models.TextField(blank=True)
    effort = models.CharField(max_length=16, blank=True)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cache_read_tokens = models.PositiveIntegerField(default=0)
    cache_write_tokens = models.PositiveIntegerField(default=0)
    cost = models.DecimalField(
        max_digits=12, decimal_places=6, null=True, help_text="US dollars, if the price is known."
    )
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class Waste(Immutable):
    """A try that was paid for and gave no reply, so that its call had to be made again."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="waste")
    cost = models.DecimalField(max_digits=12, decimal_places=6, help_text="US dollars, estimated.")
    cause = models.TextField()
