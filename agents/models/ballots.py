"""People's judgements in a blind comparison."""

from django.db import models

from agents.models.evaluations import Evaluation
from translation.models import Person
from translation.models.base import Immutable, Permanent


class Turn(Permanent):
    """One person's judging. Its ballots count, and the person sees results, once it has ended."""

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="turns")
    person = models.ForeignKey(Person, models.PROTECT, related_name="+")
    swapped = models.BooleanField(help_text="Sees every pair the other way round from the seal.")
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "person"], name="one_turn")]


class Ballot(Immutable):
    """Of a turn's ballots on one pair, the latest holds."""

    class Choice(models.TextChoices):
        FIRST = "first"
        SECOND = "second"
        TIE = "tie"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="ballots")
    pair = models.PositiveIntegerField(help_text="The key of the pair's first source block.")
    choice = models.CharField(max_length=8, choices=Choice)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
