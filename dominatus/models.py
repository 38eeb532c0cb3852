"""The rows that pages read. Only `projection` sets the columns that follow from the ledger.

A row holds the ids of rule entries and never their names, so that mending a name changes no row.
"""

from typing import Any, Self
from uuid import UUID, uuid4

from django.db import models
from django.db.models import OuterRef, Subquery
from django.urls import reverse

from dominatus.engine.cards import Location, Numbers, Upgrade, deck
from dominatus.engine.draws import kind_name
from dominatus.engine.history import HistoryLine, Phrase
from warledger.models import NAME_LENGTH, Campaign, Seat, Tapped


def numbers_of(campaign: Campaign) -> Numbers:
    return deck().numbers.overlaid_with(campaign.rules)


class Projected(models.Model):
    id = models.UUIDField(primary_key=True)
    void = models.BooleanField(default=False)

    class Meta:
        abstract = True


class War(Projected):
    """What is true of a campaign as a whole. It has the campaign's id."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    schedule = models.JSONField(default=list)
    physical_cards = models.BooleanField(default=False)
    players_arrange = models.BooleanField(default=False)
    # The Alliance that chooses the next Location, and its choice.
    chooser = models.CharField(max_length=20, blank=True)
    next_location = models.CharField(max_length=NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return "The campaign"

    @classmethod
    def of(cls, campaign: Campaign) -> "War":
        """A campaign with an empty ledger has no row, and is given an unsaved one."""
        if stored := cls.objects.filter(pk=campaign.pk, void=False).first():
            return stored
        schedule = default_schedule(numbers_of(campaign))
        return cls(pk=campaign.pk, campaign=campaign, schedule=schedule)


def default_schedule(numbers: Numbers) -> list[dict[str, int]]:
    return [{"battles": phase.battles, "points": phase.points} for phase in numbers.phases]


class Player(Projected):
    """A seat's part in the war. It has the seat's id."""

    COMPARED = {
        "alliance": "Alliance",
        "wins": "Won",
        "draws": "Drawn",
        "losses": "Lost",
        "agenda_achieved": "Agenda Achieved",
        "cards": "Upgrades",
        "owed": "To draw or choose",
    }

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    # Outside the ledger: the names and keywords of the units that Upgrades can go to.
    units = models.JSONField(default=list)

    alliance = models.CharField(max_length=20, blank=True)
    faction = models.CharField(max_length=NAME_LENGTH, blank=True)
    group = models.CharField(max_length=NAME_LENGTH, blank=True)
    sitting_out = models.BooleanField(default=False)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    agenda_achieved = models.IntegerField(default=0)
    # The ids of their Upgrades.
    cards = models.JSONField(default=list)
    # The kinds of the draws that they have still to settle.
    owed = models.JSONField(default=list)
    # Each item is a `HistoryLine` as JSON.
    history = models.JSONField(default=list)

    class Meta:
        ordering = ["seat__created"]

    def __str__(self) -> str:
        return self.seat.name

    def get_absolute_url(self) -> str:
        return reverse("stash", args=[self.pk])

    @property
    def standing(self) -> tuple[int, int, int]:
        """What the commanders are ranked by, highest first."""
        return self.wins, self.draws, -self.losses

    @property
    def upgrades(self) -> list[Upgrade]:
        return [deck().upgrade[card] for card in self.cards]

    @property
    def upgrade_names(self) -> list[str]:
        return [card.name for card in self.upgrades]

    @property
    def history_lines(self) -> list[HistoryLine]:
        return [HistoryLine.from_json(line) for line in self.history]


class Phase(Projected):
    COMPARED = {
        "honours": "Battle Honours",
        "agenda_achieved": "Agenda Achieved",
        "control": "Control",
        "ascendant": "Ascendancy",
        "narrative_points": "Narrative Points",
    }

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="phases")
    number = models.IntegerField(default=0)
    location = models.CharField(max_length=NAME_LENGTH)
    # These five are by Alliance. `records` holds its victories, draws and defeats.
    honours = models.JSONField(default=dict)
    campaign_honours = models.JSONField(default=dict)
    agenda_achieved = models.JSONField(default=dict)
    records = models.JSONField(default=dict)
    narrative_points = models.JSONField(default=dict)
    # The Alliances that the count favours for control and for ascendancy, whatever was announced.
    leaders = models.JSONField(default=list)
    rising = models.JSONField(default=list)
    # The id of the fact that ended it, and what that announced.
    ending = models.UUIDField(null=True)
    control = models.CharField(max_length=20, blank=True)
    ascendant = models.JSONField(default=list)
    revealed = models.JSONField(default=list)
    # The seats that its ending rewards, unless that is all of them.
    took_part = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Phase {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("phase", args=[self.pk])

    @property
    def location_card(self) -> Location:
        return deck().location[self.location]

    def rewards(self, seat: UUID) -> bool:
        return self.took_part is None or str(seat) in self.took_part

    @property
    def hidden(self) -> list[str]:
        """The Alliances whose Outcomes are still to be read out."""
        return [alliance for alliance in self.narrative_points if alliance not in self.revealed]

    @property
    def all_outcomes(self) -> list[dict[str, Any]]:
        return self.outcomes(hidden_too=True)

    def outcomes(self, hidden_too: bool = False) -> list[dict[str, Any]]:
        points = self.narrative_points
        ranked = sorted(points, key=lambda alliance: (-points[alliance], alliance))
        return [
            {
                "alliance": alliance,
                "narrative_points": points[alliance],
                "text": deck().briefing[alliance, self.number].outcomes[points[alliance]],
                "revealed": alliance in self.revealed,
            }
            for alliance in ranked
            if hidden_too or alliance in self.revealed
        ]


class Round(Projected):
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="rounds")
    # Counted through the whole campaign.
    number = models.IntegerField(default=0)
    byes = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("phase", args=[self.phase_id])


class Games(models.QuerySet["Game"]):
    def with_factions(self) -> Self:
        """Sets `first_faction` and `second_faction` to what the players field today."""

        def faction_of(seat: str) -> Subquery:
            return Subquery(Player.objects.filter(pk=OuterRef(seat)).order_by().values("faction"))

        return self.annotate(first_faction=faction_of("first"), second_faction=faction_of("second"))


class Game(Projected):
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="games")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="games")
    first = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    second = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    # Outside the ledger: each seat's `Plan`, and the `Battlefield` that both share.
    plans = models.JSONField(default=dict)
    battlefield = models.JSONField(null=True)

    position = models.IntegerField(default=0)
    table = models.IntegerField(null=True)
    sides = models.JSONField(default=list)
    # The id of the fact that reported it.
    result = models.UUIDField(null=True)

    # `Games.with_factions` sets these.
    first_faction = ""
    second_faction = ""

    objects = Games.as_manager()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @property
    def seat_ids(self) -> tuple[UUID, UUID]:
        return self.first_id, self.second_id

    @property
    def named_sides(self) -> list[dict[str, Any]]:
        first, second = self.sides
        return [
            first | {"name": self.first.name, "faction": self.first_faction},
            second | {"name": self.second.name, "faction": self.second_faction},
        ]

    @property
    def verdict(self) -> str:
        first, second = sorted(self.named_sides, key=lambda side: side["result"] != "win")
        verdict = f"{first['name']} won" if first["result"] == "win" else "A draw"
        if first["victory_points"] is None or second["victory_points"] is None:
            return verdict
        return f"{verdict}, {first['victory_points']}–{second['victory_points']}"


class ScoreSheet(Tapped):
    """Outside the ledger. It has its game's id, or is a one-off game with a `setup` of its own."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="sheet")
    setup = models.JSONField(default=dict)
    expires = models.DateTimeField(null=True, db_index=True)
    marks = models.JSONField(default=dict)
    # Taps that came after the result was filed give another winner, and nobody has settled it.
    contested = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "A score sheet"

    def get_absolute_url(self) -> str:
        return reverse("score-sheet" if self.game_id else "one-off", args=[self.pk])


class Draw(Projected):
    class Status(models.TextChoices):
        WAITING = "waiting"
        OPEN = "open"
        KEPT = "kept"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="draws")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    position = models.IntegerField(default=0)
    kind = models.CharField(max_length=20)
    # What earned it: either words, or the id of a Location's bonus.
    why = models.TextField()
    bonus = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    count = models.IntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status.choices)
    offered = models.JSONField(default=list)
    kept = models.CharField(max_length=NAME_LENGTH, blank=True)
    fact = models.UUIDField(null=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return kind_name(self.kind)

    def get_absolute_url(self) -> str:
        return reverse("draw", args=[self.pk])

    @property
    def earned_by(self) -> str:
        return str(Phrase(self.why, bonus=self.bonus))
