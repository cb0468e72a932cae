"""Nothing finished is overwritten: the bases that enforce it.

Deleting a Work still removes everything under it, because a cascade does not go through
these methods.
"""

from typing import Any, NoReturn, TypeVar

from django.db import models

_Row = TypeVar("_Row", bound=models.Model)


class Frozen(Exception):
    """Code tried to change or delete something that is kept for good."""


class PermanentQuerySet(models.QuerySet[_Row]):
    def delete(self) -> NoReturn:
        raise Frozen(f"{self.model.__name__} rows go only with their whole work.")


class ImmutableQuerySet(PermanentQuerySet[_Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise Frozen(f"{self.model.__name__} rows cannot be changed.")


class Permanent(models.Model):
    """A row that can change but cannot be deleted by itself."""

    objects = PermanentQuerySet.as_manager()

    class Meta:
        abstract = True

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Frozen(f"A {type(self).__name__} goes only with its whole work.")


class Immutable(Permanent):
    """A row that is written once."""

    objects = ImmutableQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise Frozen(f"A {type(self).__name__} cannot be changed.")
        super().save(**{**kwargs, "force_insert": True})
