"""Measurements of the judges and of the pipeline."""

from django.db import models

from agents.models.runs import Run
from translation.models import Draft, Person, Version
from translation.models.base import Immutable, Permanent
from translation.phrases import phrase


class Evaluation(Permanent):
    """What was asked to be measured. It changes no version and leaves no note."""

    class Kind(models.TextChoices):
        BACKTEST = "backtest", phrase("Auditor backtest")
        LEAK = "leak", phrase("Leak test")
        VERSUS = "versus", phrase("Blind comparison")

    kind = models.CharField(max_length=16, choices=Kind)
    run = models.ForeignKey(Run, models.CASCADE, related_name="evaluations")
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="evaluations")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="evaluations")
    other = models.ForeignKey(
        Version,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="What a comparison sets the version against, if not the baseline.",
    )
    seed = models.PositiveIntegerField()
    size = models.PositiveIntegerField(help_text="The sample that was asked for.")
    options = models.JSONField(default=dict)
    command = models.CharField(
        max_length=64, blank=True, help_text="A digest of the command that still owes its result."
    )
    created_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def result(self) -> "Result | None":
        """The latest holds, since people can go on judging a comparison."""
        return self.results.last()


class Seal(Immutable):
    """The criteria and the sample, fixed before any judgement."""

    evaluation = models.OneToOneField(Evaluation, models.CASCADE, related_name="seal")
    data = models.JSONField()
    digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)


class Result(Immutable):
    class Verdict(models.TextChoices):
        PASSED = "passed", phrase("Passed")
        FAILED = "failed", phrase("Failed")
        INCONCLUSIVE = "inconclusive", phrase("Inconclusive")
        NOT_RUN = "not_run", phrase("Not run")
        FIRST_BETTER = "first_better", phrase("The first is preferred")
        SECOND_BETTER = "second_better", phrase("The second is preferred")
        NO_CLEAR_DIFFERENCE = "no_clear_difference", phrase("No clear difference")

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="results")
    verdict = models.CharField(max_length=24, choices=Verdict)
    reason = models.TextField(blank=True, help_text="Why it was not run or is inconclusive.")
    size = models.PositiveIntegerField(help_text="The sample that was really judged.")
    model = models.TextField(blank=True, help_text="The model under test, as it answered.")
    prompts = models.CharField(max_length=64, blank=True, help_text="A hash of those under test.")
    roles = models.JSONField(help_text="Each role that was called: models, efforts, prompt hash.")
    figures = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
