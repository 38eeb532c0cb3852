from uuid import uuid4

from django.db import models

from crusade.models.forces import OrderOfBattle


class SharedLink(models.Model):
    """Lets anyone see one force. Its address is signed from its id, and dies with the row."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    force = models.OneToOneField(OrderOfBattle, models.CASCADE, related_name="+")
    # The seat's `link_version` and the campaign's `shared_links_version` when it was made.
    # It works only while both are the same.
    seat_version = models.PositiveIntegerField()
    campaign_version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"The shared link of {self.force}"
