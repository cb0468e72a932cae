from django.db import models

from translation.models import Membership, Person, Translation


class SignInLink(models.Model):
    """A link that works once. Only its hash is kept, so the database cannot sign anyone in."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    membership = models.ForeignKey(
        Membership,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="What it invites to. The link goes when that does.",
    )


class Guess(models.Model):
    """A recent try at a password that has not proved right."""

    target = models.CharField(max_length=64, db_index=True)
    origin = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)


class LastVisit(models.Model):
    """When a person last had a translation open."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="last_visits")
    translation = models.ForeignKey(Translation, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "translation"], name="one_last_visit")
        ]


class Receipt(models.Model):
    """That a form has acted, and where its answer led. It holds nothing of what was typed."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    location = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "key"], name="one_receipt")]
