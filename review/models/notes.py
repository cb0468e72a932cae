"""Notes, where they are anchored, what happened to them, and reviewers' verdicts."""

from django.db import models

from review.anchoring import Range
from translation.models import Lock, Person, Translation, Version
from translation.models.base import Immutable


class Note(Immutable):
    """A note belongs to the translation, and has an anchor in each version where it applies."""

    class Kind(models.TextChoices):
        SUSPECT = "suspect"
        NATURALNESS = "naturalness"

    class Side(models.TextChoices):
        TRANSLATION = "translation"
        SOURCE = "source"

    COLD_REVIEWER = "cold reviewer"
    STUDIO = "studio"

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="notes")
    version = models.ForeignKey(
        Version, models.CASCADE, related_name="+", help_text="Where the note was first made."
    )
    side = models.CharField(max_length=16, choices=Side, default=Side.TRANSLATION)
    kind = models.CharField(max_length=16, choices=Kind)
    quote = models.TextField()
    comment = models.TextField()
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    author_name = models.TextField()
    author_role = models.CharField(max_length=32)
    lock = models.ForeignKey(
        Lock, models.CASCADE, null=True, related_name="+", help_text="Whose change raised it."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                name="note_has_quote_and_comment",
                condition=~models.Q(quote="") & ~models.Q(comment=""),
            )
        ]


class Anchor(Immutable):
    class State(models.TextChoices):
        FOUND = "found"
        NOT_FOUND = "not_found", "not found in the text"
        OUTDATED = "outdated", "the quoted text has changed"

    note = models.ForeignKey(Note, models.CASCADE, related_name="anchors")
    version = models.ForeignKey(Version, models.CASCADE, related_name="anchors")
    section = models.PositiveIntegerField()
    state = models.CharField(max_length=16, choices=State)
    start_key = models.PositiveIntegerField(null=True, help_text="Kept when outdated.")
    start = models.PositiveIntegerField(default=0)
    end_key = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["note_id"]
        constraints = [
            models.UniqueConstraint(fields=["note", "version"], name="one_anchor_a_version"),
            models.CheckConstraint(
                name="found_anchor_has_blocks",
                condition=~models.Q(state="found")
                | models.Q(start_key__isnull=False, end_key__isnull=False),
            ),
        ]

    @property
    def range(self) -> Range | None:
        if self.state != self.State.FOUND or self.start_key is None or self.end_key is None:
            return None
        return Range(self.start_key, self.start, self.end_key, self.end)


class NoteEvent(Immutable):
    """An event shows on its version and that version's descendants, never on an ancestor."""

    class Action(models.TextChoices):
        REPLY = "reply", "replied"
        RESOLVE = "resolve", "resolved this"
        DISMISS = "dismiss", "dismissed this"
        REOPEN = "reopen", "reopened this"
        CONFIRM = "confirm", "confirmed the correction"
        FIXED = "fixed", "Fixed"
        UNCHANGED = "unchanged", "Called fixed, but the text did not change"
        KEPT = "kept", "Stet"
        QUESTION = "question", "Kept, with a question for you"
        UNANSWERED = "unanswered", "No answer"

    ANSWERS = (Action.FIXED, Action.UNCHANGED, Action.KEPT, Action.QUESTION, Action.UNANSWERED)

    note = models.ForeignKey(Note, models.CASCADE, related_name="events")
    version = models.ForeignKey(Version, models.CASCADE, related_name="note_events")
    action = models.CharField(max_length=16, choices=Action)
    text = models.TextField(blank=True)
    changed_keys = models.JSONField(default=list, help_text="The blocks that an answer changed.")
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    author_name = models.TextField()
    author_role = models.CharField(max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @property
    def is_answer(self) -> bool:
        return self.action in self.ANSWERS


class Verdict(Immutable):
    """One cold reviewer's opinion of one section."""

    class Outcome(models.TextChoices):
        READS_WELL = "reads_well", "reads well"
        NEEDS_WORK = "needs_work", "needs work"
        NOT_RUN = "not_run", "not run"

    version = models.ForeignKey(Version, models.CASCADE, related_name="verdicts")
    section = models.PositiveIntegerField()
    reviewer = models.TextField()
    outcome = models.CharField(max_length=16, choices=Outcome)
    summary = models.TextField(blank=True)
    examined = models.PositiveIntegerField(help_text="How many blocks the reviewer read.")

    class Meta:
        ordering = ["section", "reviewer"]
        constraints = [
            models.UniqueConstraint(fields=["version", "section", "reviewer"], name="one_verdict"),
            models.CheckConstraint(
                name="examining_nothing_is_not_run",
                condition=models.Q(examined__gt=0) | models.Q(outcome="not_run"),
            ),
        ]
