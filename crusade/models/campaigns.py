"""What a Crusade adds to a campaign: its rules in force, and its chapters."""

from django.db import models
from django.urls import reverse

from crusade.engine import house_rules
from crusade.engine.rules import Rules, from_copy
from warledger.models import NAME_LENGTH, Campaign


def rules_of(campaign: Campaign) -> Rules:
    return house_rules.apply(from_copy(campaign.rules), pack_of(campaign))


def pack_of(campaign: Campaign) -> house_rules.Pack:
    return house_rules.Pack.model_validate(campaign.house_rules)


class Chapter(models.Model):
    id = models.UUIDField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters")
    number = models.IntegerField(default=0)
    name = models.CharField(max_length=NAME_LENGTH)
    base_supply = models.IntegerField(default=0)
    briefing = models.TextField(blank=True)
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        chronicle = reverse("chronicle", args=[self.campaign_id])
        return f"{chronicle}?chapter={self.number}#chapter-{self.number}"
