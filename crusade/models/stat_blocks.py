"""Each card's own copy of its datasheet, which no new version of the library changes."""

from uuid import UUID

from django.db import models

from crusade.models.forces import OrderOfBattle
from warledger.core.stats import StatBlock
from warledger.models import NAME_LENGTH


class StoredStatBlock(models.Model):
    """A card has one for each datasheet that it has had, so undoing a correction loses nothing."""

    force = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="stat_blocks")
    # Not a foreign key: a unit that waits for the officer has no card yet.
    card = models.UUIDField()
    datasheet = models.CharField(max_length=NAME_LENGTH)
    # A `StatBlock`.
    content = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["card", "datasheet"], name="one_stat_block_a_datasheet")
        ]

    def __str__(self) -> str:
        return self.datasheet

    @classmethod
    def of(cls, force: UUID, card: UUID, block: StatBlock) -> "StoredStatBlock":
        return cls(force_id=force, card=card, datasheet=block.datasheet, content=block.as_json())
