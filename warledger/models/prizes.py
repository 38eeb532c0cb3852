"""The awards that an officer gives to players. They change no total, and are outside the ledger."""

from django.db import models
from django.urls import reverse

from warledger.models.base import NAME_LENGTH, Versioned
from warledger.models.campaigns import Campaign, Seat

CITATION_LENGTH = 200
MOST_PRIZES = 300


class Prize(Versioned):
    """Pages call it an award. In a Crusade's code, an award is one of a unit's honours."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prizes")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    title = models.CharField(max_length=NAME_LENGTH)
    citation = models.CharField(max_length=CITATION_LENGTH, blank=True)
    # Only officers see it until it is announced.
    announced = models.BooleanField(default=False)
    given_on = models.DateField()
    position = models.IntegerField(default=0)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("prizes", args=[self.campaign_id], fragment=f"prize-{self.pk}")
