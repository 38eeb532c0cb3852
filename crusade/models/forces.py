"""A force, its Crusade cards and its requisitions."""

from typing import Self

from django.db import models
from django.utils.functional import cached_property

from crusade.engine.rules import Rules
from crusade.engine.state import Force
from crusade.models.campaigns import rules_of
from crusade.models.colours import Colour
from crusade.models.prefetches import prefetch_into
from warledger.models import NAME_LENGTH, PROSE_LENGTH, Campaign, Described, Seat, cached_reverse


class Forces(models.QuerySet["OrderOfBattle"]):
    def with_cards(self) -> Self:
        cards = CrusadeCard.objects.filter(void=False)
        return self.prefetch_related(prefetch_into("all_cards", "cards", cards))

    def spare_colour(self) -> str:
        return Colour.least_used(self.filter(void=False).values_list("colour", flat=True))


class OrderOfBattle(Described):
    """A force."""

    # The columns that a before-and-after table shows, with their labels.
    COMPARED = {
        "supply_limit": "Supply Limit",
        "supply_used": "Supply used",
        "requisition_points": "Requisition Points",
        "crusade_points": "Crusade points",
        "battle_tally": "Battle tally",
        "wins": "Won",
        "draws": "Drawn",
        "losses": "Lost",
        "score": "Campaign points",
        "territory_points": "Campaign points from territories",
        "team": "Team",
        "place": "Place in the standings",
        "counters": "Counters",
        "trackers": "Trackers",
        "steps_open": "Steps to answer",
    }

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="forces")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="forces")
    faction = models.CharField(max_length=NAME_LENGTH, blank=True)
    team = models.CharField(max_length=NAME_LENGTH, blank=True)
    colour = models.CharField(max_length=20, choices=Colour, default=Colour.GREY)
    lore = models.TextField(blank=True, max_length=PROSE_LENGTH)
    created = models.DateTimeField(auto_now_add=True)

    supply_limit = models.IntegerField(default=0)
    supply_used = models.IntegerField(default=0)
    requisition_points = models.IntegerField(default=0)
    # All that it has ever had, whether or not they are spent.
    rp_gained = models.IntegerField(default=0)
    crusade_points = models.IntegerField(default=0)
    battle_tally = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    results = models.JSONField(default=list)
    score = models.IntegerField(default=0)
    # The day of each battle, and the campaign points that it gave.
    scores = models.JSONField(default=list)
    # These two follow from the war, and not from the force's own facts.
    territory_points = models.IntegerField(default=0)
    decisions_open = models.IntegerField(default=0)
    battles_credited = models.IntegerField(default=0)
    # By the counter's id.
    counters = models.JSONField(default=dict)
    # The id of its codex, and the digest of the ledger's copy of it.
    codex = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    codex_digest = models.CharField(max_length=64, blank=True, default="")
    # A `Tracked` for each tracker that is set, by its id.
    trackers = models.JSONField(default=dict)
    # What rewards and steps have granted it, in words.
    perks = models.JSONField(default=list)
    steps_open = models.IntegerField(default=0)
    history = models.JSONField(default=list)
    flags = models.JSONField(default=list)
    # What its player has asked for, and the officer has yet to answer.
    proposals = models.JSONField(default=list)
    void = models.BooleanField(default=False)

    objects = Forces.as_manager()

    class Meta:
        ordering = ["created"]
        verbose_name_plural = "orders of battle"

    def get_absolute_url(self) -> str:
        return cached_reverse("force", self.pk)

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.campaign, self.codex_digest)

    @cached_property
    def all_cards(self) -> list["CrusadeCard"]:
        return list(self.cards.filter(void=False))

    @property
    def serving(self) -> list["CrusadeCard"]:
        return [card for card in self.all_cards if not card.fate]

    @property
    def fallen(self) -> list["CrusadeCard"]:
        return [card for card in self.all_cards if card.fate]

    @property
    def campaign_points(self) -> int:
        return self.score + self.territory_points

    @property
    def standing(self) -> tuple[int, int]:
        """What the standings sort by."""
        return self.campaign_points, self.wins

    @property
    def record(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"

    @property
    def rp_gone(self) -> int:
        """Spent, or lost to the cap."""
        return self.rp_gained - self.requisition_points

    @property
    def supply_free(self) -> int:
        return self.supply_limit - self.supply_used


class CrusadeCard(Described):
    COMPARED = {
        "points": "Points",
        "xp": "XP",
        "rank": "Rank",
        "kills": "Kills",
        "battles_fought": "Battles",
        "battles_survived": "Survived",
        "times_marked": "Marked for Greatness",
        "crusade_points": "Crusade points",
        "honours": "Honours",
        "scars": "Scars",
        "pending_honours": "Honours to choose",
        "pending_tests": "Failed tests to resolve",
        "fate": "Fate",
        "counters": "Counters",
        "trackers": "Trackers",
        "name": "Name",
        "void": "Void",
    }

    force = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="cards")
    lore = models.TextField(blank=True, max_length=PROSE_LENGTH)

    position = models.IntegerField(default=0)
    datasheet = models.CharField(max_length=NAME_LENGTH)
    points = models.IntegerField(default=0)
    below_datasheet = models.IntegerField(default=0)
    model_count = models.IntegerField(default=1)
    max_models = models.IntegerField(null=True)
    keywords = models.JSONField(default=list)
    faction_keywords = models.JSONField(default=list)
    weapons = models.JSONField(default=list)
    # By the weapon's name. Empty if nobody has said.
    weapon_counts = models.JSONField(default=dict)
    wargear = models.JSONField(default=list)
    outside_progression = models.BooleanField(default=False)
    enhancement = models.JSONField(null=True)
    # A `StatBlock`, if its player has edited the one that is stored for it.
    edited_stats = models.JSONField(null=True)
    xp = models.IntegerField(default=0)
    xp_cap = models.IntegerField(null=True)
    # The rank's id.
    rank = models.CharField(max_length=NAME_LENGTH)
    kills = models.IntegerField(default=0)
    battles_fought = models.IntegerField(default=0)
    battles_survived = models.IntegerField(default=0)
    times_marked = models.IntegerField(default=0)
    crusade_points = models.IntegerField(default=0)
    honours = models.JSONField(default=list)
    scars = models.JSONField(default=list)
    pending_honours = models.IntegerField(default=0)
    pending_tests = models.IntegerField(default=0)
    legendary_veterans = models.BooleanField(default=False)
    # By the counter's id.
    counters = models.JSONField(default=dict)
    trackers = models.JSONField(default=dict)
    # Whether it has gained or lost each keyword that a rule has changed.
    keyword_changes = models.JSONField(default=dict)
    fate = models.CharField(max_length=NAME_LENGTH, blank=True)
    void = models.BooleanField(default=False)

    # A row that a write has just set keeps its force's state, so its history needs no second fold.
    folded: Force | None = None

    class Meta:
        ordering = ["position"]

    def get_absolute_url(self) -> str:
        return cached_reverse("card", self.pk)

    @property
    def whose(self) -> str:
        return self.force.name

    @property
    def enhancement_points(self) -> int:
        return int(self.enhancement["points"]) if self.enhancement else 0


class Requisition(models.Model):
    """A purchase. Its `kind` is the requisition's id in the rules."""

    id = models.UUIDField(primary_key=True)
    force = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="requisitions")
    card = models.ForeignKey(CrusadeCard, models.CASCADE, null=True, related_name="requisitions")
    position = models.IntegerField(default=0)
    kind = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    price = models.IntegerField(default=0)
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name
