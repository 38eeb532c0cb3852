"""Lengths and abstract models that every game uses too."""

from uuid import uuid4

from django.db import models

NAME_LENGTH = 100
REASON_LENGTH = 500
PROSE_LENGTH = 20_000


class Versioned(models.Model):
    """A row with words that people edit outside the ledger. The version catches a stale edit."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        abstract = True


class Described(Versioned):
    """A versioned row with a name."""

    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Tapped(models.Model):
    """A sheet that phones change by taps."""

    revision = models.PositiveIntegerField(default=0)
    # Each tap's id, and why it was refused if it was.
    taps_seen = models.JSONField(default=dict)

    class Meta:
        abstract = True
