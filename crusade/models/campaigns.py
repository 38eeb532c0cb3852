"""What a Crusade adds to a campaign: its rules in force, and its chapters."""

from django.db import models
from django.urls import reverse

from crusade.engine import house_rules, published
from crusade.engine.rules import Rules, from_copy
from crusade.models.packs import copy_in
from warledger.models import NAME_LENGTH, Campaign


def rules_of(campaign: Campaign, codex_digest: str = "") -> Rules:
    """Those that every force plays by. A force's own `rules` add its codex."""
    book = copy_in(campaign, campaign.packs.get("book_digest", ""))
    codex = copy_in(campaign, codex_digest)
    return published.rules_for(from_copy(campaign.rules_copy), book, codex, pack_of(campaign))


def book_of(campaign: Campaign) -> str:
    """The id of its campaign book. Empty for the club tables."""
    return str(campaign.packs.get("book", ""))


def plays_codexes(campaign: Campaign) -> bool:
    return bool(campaign.packs.get("codexes"))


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
