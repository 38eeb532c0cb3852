"""The war that a campaign's forces share, and its territories."""

from typing import Self
from uuid import UUID

from django.db import models
from django.utils.functional import cached_property

from crusade.engine.tables.territories import MapSettings, TerritoryDetails
from crusade.engine.war.board import Decision, Table
from crusade.models.forces import OrderOfBattle
from warledger.models import NAME_LENGTH, Campaign, cached_reverse


class War(models.Model):
    """A campaign has one once it has a map, or has declared its book's war."""

    COMPARED = {
        "phase": "Phase",
        "verdict": "Outcome",
        "alliances": "Scores",
        "tables": "Tables",
    }

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    # A `MapSettings`.
    map_settings = models.JSONField(default=dict)

    # The rest are empty until its book's war is declared.
    book = models.CharField(max_length=2 * NAME_LENGTH, blank=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    phase = models.IntegerField(default=0)
    phases = models.IntegerField(default=0)
    # The phase's battles, and the number and the day at which the desk suggests ending it.
    battles = models.IntegerField(default=0)
    battles_due = models.IntegerField(null=True)
    due_on = models.DateField(null=True)
    # Who won. Empty until the last phase has ended.
    verdict = models.TextField(blank=True)
    # The scoreboard: each score's `slug`, `name` and `effect`, and each alliance's `scores`.
    scores = models.JSONField(default=list)
    alliances = models.JSONField(default=list)
    tables = models.JSONField(default=list)
    # Whether this phase has secrets that are not revealed yet, and the tables that hold them.
    has_secrets = models.BooleanField(default=False)
    secret_tables = models.JSONField(default=list)
    # Those of this phase that are still to be made.
    decisions = models.JSONField(default=list)
    flags = models.JSONField(default=list)
    void = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name or "The war"

    @property
    def is_under_way(self) -> bool:
        return bool(self.phase) and not self.verdict

    @property
    def alliance_names(self) -> dict[str, str]:
        """By their ids."""
        return {alliance["slug"]: alliance["name"] for alliance in self.alliances}

    @cached_property
    def settings(self) -> MapSettings:
        return MapSettings.model_validate(self.map_settings)

    @property
    def all_tables(self) -> list[Table]:
        """With the secret ones. `WarSecrecy.tables` gives those that a reader may see."""
        return [Table.model_validate(table) for table in [*self.tables, *self.secret_tables]]

    @property
    def open_decisions(self) -> list[Decision]:
        return [Decision.model_validate(decision) for decision in self.decisions]


def war_of(campaign: Campaign, *only_columns: str) -> War | None:
    wars = War.objects.only(*only_columns) if only_columns else War.objects.all()
    return next(iter(wars.filter(campaign=campaign, void=False)), None)


class Territories(models.QuerySet["Territory"]):
    def on_the_map(self) -> Self:
        return self.filter(void=False, removed=False)


class Territory(models.Model):
    COMPARED = {"name": "Name", "holder_id": "Holder", "removed": "Removed", "void": "Void"}

    id = models.UUIDField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="territories")
    position = models.IntegerField(default=0)
    name = models.CharField(max_length=NAME_LENGTH)
    x = models.IntegerField(null=True)
    y = models.IntegerField(null=True)
    # Their ids, in the map's order.
    neighbours = models.JSONField(default=list)
    # Null takes the map's own.
    campaign_points = models.IntegerField(null=True)
    income = models.JSONField(null=True)
    # Where teams hold, it is this force's team that does.
    holder = models.ForeignKey(
        OrderOfBattle, models.SET_NULL, null=True, related_name="territories"
    )
    home_of = models.ForeignKey(OrderOfBattle, models.SET_NULL, null=True, related_name="+")
    # Its turns in the map's history: each one's `step`, `fact`, `day`, `outcome` and `holder`.
    history = models.JSONField(default=list)
    # Taken off the map. Its battles and its history still name it.
    removed = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    objects = Territories.as_manager()

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "territories"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return cached_reverse("territory", self.pk)

    def worth(self, settings: MapSettings) -> int:
        """In campaign points."""
        return settings.campaign_points if self.campaign_points is None else self.campaign_points

    @property
    def neighbour_ids(self) -> list[UUID]:
        return [UUID(neighbour) for neighbour in self.neighbours]

    @property
    def details(self) -> TerritoryDetails:
        fields = {name: getattr(self, name) for name in TerritoryDetails.model_fields}
        return TerritoryDetails.model_validate(fields)
