"""The rows that pages read. Only `projection` sets the columns that follow from the ledger."""

from typing import Any, Self
from uuid import UUID, uuid4

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from crusade.engine import facts, house_rules
from crusade.engine.facts import RESULT_NAMES
from crusade.engine.rules import Rules, from_copy
from crusade.engine.state import Force
from warledger.models import NAME_LENGTH, PROSE_LENGTH, Campaign, Described, Seat, Tapped, Versioned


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


class Forces(models.QuerySet["OrderOfBattle"]):
    def with_cards(self) -> Self:
        cards = CrusadeCard.objects.filter(void=False)
        return self.prefetch_related(_into("all_cards", "cards", cards))


def _into(attribute: str, relation: str, rows: models.QuerySet[Any]) -> Any:
    """A prefetch that fills a cached property, which django-stubs takes for a name clash."""
    return models.Prefetch(relation, rows, to_attr=attribute)


class OrderOfBattle(Described):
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
        "place": "Place in the standings",
        "counters": "Counters",
    }

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="forces")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="forces")
    faction = models.CharField(max_length=NAME_LENGTH, blank=True)
    team = models.CharField(max_length=NAME_LENGTH, blank=True)
    lore = models.TextField(blank=True, max_length=PROSE_LENGTH)
    created = models.DateTimeField(auto_now_add=True)

    supply_limit = models.IntegerField(default=0)
    supply_used = models.IntegerField(default=0)
    requisition_points = models.IntegerField(default=0)
    crusade_points = models.IntegerField(default=0)
    battle_tally = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    results = models.JSONField(default=list)
    score = models.IntegerField(default=0)
    # The day of each battle, and the campaign points that it gave.
    scores = models.JSONField(default=list)
    battles_credited = models.IntegerField(default=0)
    counters = models.JSONField(default=dict)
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
        return reverse("force", args=[self.pk])

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.campaign)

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
    def standing(self) -> tuple[int, int]:
        """What the standings sort by."""
        return self.score, self.wins

    @property
    def record(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"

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
        "pending_tests": "Failed tests to settle",
        "fate": "Fate",
        "counters": "Counters",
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
    wargear = models.JSONField(default=list)
    outside_progression = models.BooleanField(default=False)
    enhancement = models.JSONField(null=True)
    xp = models.IntegerField(default=0)
    xp_cap = models.IntegerField(null=True)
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
    counters = models.JSONField(default=dict)
    fate = models.CharField(max_length=NAME_LENGTH, blank=True)
    void = models.BooleanField(default=False)

    # On a row that a write has just set: the fold that it came from, which has its history.
    folded: Force | None = None

    class Meta:
        ordering = ["position"]

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.pk])

    @property
    def whose(self) -> str:
        return self.force.name

    @property
    def enhancement_points(self) -> int:
        return int(self.enhancement["points"]) if self.enhancement else 0


class Requisition(models.Model):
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


LISTED = ("force", "name", "team", "result", "victory_points", "agrees")


def battles_of(sides: models.QuerySet["BattleSide"], *more: str) -> list["Battle"]:
    """As `Battles.listed`, newest first and in one query."""
    battles: dict[UUID, Battle] = {}
    for side in sides.filter(void=False).select_related("battle").only("battle", *LISTED, *more):
        if side.battle_id not in battles:
            battles[side.battle_id], side.battle.armies = side.battle, []
        side.battle = battles[side.battle_id]
        side.battle.armies.append(side)
    return sorted(battles.values(), key=lambda one: (one.played_on, one.created), reverse=True)


class Battles(models.QuerySet["Battle"]):
    def listed(self) -> Self:
        """With as much of their sides as a list shows."""
        sides = BattleSide.objects.filter(void=False).only("battle", "story", *LISTED)
        return self.prefetch_related(_into("armies", "sides", sides))

    def newest(self, count: int) -> list["Battle"]:
        return battles_of(BattleSide.objects.filter(battle__in=self.values("pk")[:count]))

    def in_full(self) -> Self:
        sides = (
            BattleSide.objects.filter(void=False).select_related("force").defer("force__history")
        )
        return self.prefetch_related("campaign", _into("armies", "sides", sides))


class Battle(models.Model):
    """A draft while it is being planned; its header's row from the first report on."""

    class Status(models.TextChoices):
        PLANNED = "planned", "Under way"
        REPORTED = "reported", "Awaiting confirmation"
        DISPUTED = "disputed", "Disputed"
        CONFIRMED = "confirmed", "Confirmed"
        VOID = "void", "Void"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    # It orders the battles of one day, so an inserted battle takes an earlier time than its own.
    created = models.DateTimeField(auto_now_add=True)

    points_limit = models.IntegerField()
    mission = models.CharField(max_length=NAME_LENGTH, blank=True)
    played_on = models.DateField()
    # How many chapters had begun.
    chapter = models.IntegerField(default=0)
    recorded = models.BooleanField(default=False)
    settled = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    objects = Battles.as_manager()

    class Meta:
        ordering = ["-played_on", "-created"]

    def __str__(self) -> str:
        teams: dict[object, list[str]] = {}
        for side in self.armies:
            teams.setdefault(side.pk if side.team is None else side.team, []).append(side.name)
        return " v ".join(" and ".join(names) for names in teams.values())

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])

    @cached_property
    def armies(self) -> list["BattleSide"]:
        sides = self.sides.filter(void=False).select_related("force")
        return list(sides.defer("force__history", "force__flags"))

    @property
    def verdict(self) -> str:
        """The result in words, with the score when every side has one."""
        winners = " and ".join(side.name for side in self.armies if side.result == "win")
        ranked = sorted(self.armies, key=lambda side: side.result != "win")
        scores = [side.victory_points for side in ranked]
        score = "" if None in scores else f", {'–'.join(map(str, scores))}"
        return f"{winners} won{score}" if winners else f"A draw{score}"

    @property
    def status(self) -> "Battle.Status":
        answers = [side.agrees for side in self.armies if side.force_id]
        if self.void:
            return self.Status.VOID
        if not self.recorded:
            return self.Status.PLANNED
        if False in answers:
            return self.Status.DISPUTED
        return self.Status.CONFIRMED if self.settled or all(answers) else self.Status.REPORTED


class BattleSide(Versioned, Tapped):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    force = models.ForeignKey(OrderOfBattle, models.CASCADE, null=True, related_name="sides")
    # Drafts, outside the ledger: the muster with its secret Agendas, and the report as typed.
    plan = models.JSONField(null=True)
    draft = models.JSONField(null=True)
    # Whether an opponent's muster has given it more Blessings since it chose its orders.
    blessings_due = models.BooleanField(default=False)
    # Whether its player has asked to call the battle off.
    calls_off = models.BooleanField(default=False)
    story = models.TextField(blank=True, max_length=PROSE_LENGTH)

    position = models.IntegerField(default=0)
    name = models.CharField(max_length=NAME_LENGTH)
    team = models.IntegerField(null=True)
    stated_crusade_points = models.IntegerField(null=True)
    result = models.CharField(max_length=4, blank=True, choices=RESULT_NAMES.items())
    victory_points = models.IntegerField(null=True)
    reported = models.BooleanField(default=False)
    report = models.JSONField(null=True)
    history = models.JSONField(default=list)
    flags = models.JSONField(default=list)
    agrees = models.BooleanField(null=True)
    dispute = models.TextField(blank=True)
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["agrees"], condition=models.Q(agrees=False), name="disputes")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def seat_id(self) -> UUID | None:
        return self.force.seat_id if self.force else None

    @property
    def opponents(self) -> list["BattleSide"]:
        others = (side for side in self.battle.armies if side.pk != self.pk)
        return [side for side in others if self.team is None or side.team != self.team]

    @property
    def half(self) -> facts.HalfReported | None:
        return facts.HalfReported.model_validate(self.report) if self.report else None

    @property
    def muster(self) -> facts.HalfReported | facts.Plan | None:
        """The army as reported, or failing that as planned."""
        return self.half or (facts.Plan.model_validate(self.plan) if self.plan else None)

    @property
    def agendas(self) -> list[str]:
        """The slugs of those that it has chosen, secret or not."""
        orders = (self.report or self.plan or {}).get("orders")
        return list(orders["agendas"]) if orders else []
