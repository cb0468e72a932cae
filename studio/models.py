from django.db import models

from translation.models import Person


class SignInLink(models.Model):
    """A link that works once. Only its hash is kept, so the database cannot sign anyone in."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
