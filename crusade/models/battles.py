"""A battle and its sides, with the drafts that come before a report."""

from operator import attrgetter
from typing import Self
from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from crusade.engine import facts
from crusade.engine.facts import RESULT_NAMES
from crusade.models.forces import OrderOfBattle
from crusade.models.prefetches import prefetch_into
from crusade.models.war import Territory
from warledger.models import NAME_LENGTH, PROSE_LENGTH, Campaign, Tapped, Versioned, cached_reverse

# The columns of a side that a list of battles shows.
LISTED = ("force", "name", "team", "result", "victory_points", "agrees")


def battles_of(sides: models.QuerySet["BattleSide"], *more_columns: str) -> list["Battle"]:
    """The battles of some sides, as `Battles.listed` gives them: newest first, in one query."""
    battles: dict[UUID, Battle] = {}
    columns = ["battle", *LISTED, *more_columns]
    for side in sides.filter(void=False).select_related("battle").only(*columns):
        if side.battle_id not in battles:
            battles[side.battle_id] = side.battle
            side.battle.armies = []
        side.battle = battles[side.battle_id]
        side.battle.armies.append(side)
    return sorted(battles.values(), key=attrgetter("played_on", "created"), reverse=True)


class Battles(models.QuerySet["Battle"]):
    def listed(self, *more_columns: str) -> Self:
        """With as much of their sides as a list shows."""
        sides = BattleSide.objects.filter(void=False).select_related("force")
        columns = ["battle", "story", "force__colour", *LISTED, *more_columns]
        return self.prefetch_related(prefetch_into("armies", "sides", sides.only(*columns)))

    def newest(self, count: int) -> list["Battle"]:
        sides = BattleSide.objects.filter(battle__in=self.values("pk")[:count])
        return battles_of(sides.select_related("force"), "force__colour")

    def in_full(self) -> Self:
        sides = BattleSide.objects.filter(void=False).select_related("force")
        sides = sides.defer("force__history", "force__flags")
        return self.prefetch_related("campaign", prefetch_into("armies", "sides", sides))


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
    # As it was typed, and its id in the rules.
    mission = models.CharField(max_length=NAME_LENGTH, blank=True)
    mission_id = models.CharField(max_length=2 * NAME_LENGTH, blank=True)
    # Each roll that found the mission, in words, if the app rolled it.
    mission_roll = models.JSONField(default=list)
    played_on = models.DateField()
    # No constraint, since an archive makes the rows of battles and of the map apart.
    territory = models.ForeignKey(
        Territory, models.DO_NOTHING, null=True, db_constraint=False, related_name="battles"
    )
    # How many chapters had begun.
    chapter = models.IntegerField(default=0)
    recorded = models.BooleanField(default=False)
    settled = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    objects = Battles.as_manager()

    class Meta:
        ordering = ["-played_on", "-created"]

    def __str__(self) -> str:
        return " v ".join(" and ".join(map(str, allies)) for allies in self.teams)

    def get_absolute_url(self) -> str:
        return cached_reverse("battle", self.pk)

    @cached_property
    def armies(self) -> list["BattleSide"]:
        sides = self.sides.filter(void=False).select_related("force")
        return list(sides.defer("force__history", "force__flags"))

    @property
    def teams(self) -> list[list["BattleSide"]]:
        """Its sides, with allies together."""
        teams: dict[object, list[BattleSide]] = {}
        for side in self.armies:
            team = side.pk if side.team is None else side.team
            teams.setdefault(team, []).append(side)
        return list(teams.values())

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

    @property
    def status_label(self) -> str:
        """For a page, which is rendered in the campaign's time zone."""
        is_ahead = self.status == self.Status.PLANNED and self.played_on > timezone.localdate()
        return "Scheduled" if is_ahead else self.status.label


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
        if self.report:
            return self.half
        return facts.Plan.model_validate(self.plan) if self.plan else None

    @property
    def agendas(self) -> list[str]:
        """The ids of the Agendas that it has chosen, secret or not."""
        orders = (self.report or self.plan or {}).get("orders")
        return list(orders["agendas"]) if orders else []


class ScoreSheet(Tapped):
    """A draft, outside the ledger, which all of a battle's players share."""

    battle = models.OneToOneField(Battle, models.CASCADE, primary_key=True, related_name="+")
    marks = models.JSONField(default=dict)

    def __str__(self) -> str:
        return "A score sheet"
