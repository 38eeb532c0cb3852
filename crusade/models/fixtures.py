"""Games still to be played, and when players can play them. All of it is outside the ledger."""

from typing import Any, Self
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.urls import reverse

from crusade.engine.availability import Availability
from crusade.models.battles import Battle, BattleSide
from crusade.models.forces import OrderOfBattle
from crusade.models.war import Territory
from warledger.models import Campaign, Seat

# What a list of fixtures leaves unread of each force.
LONG_COLUMNS = ("lore", "history", "flags", "results", "scores", "trackers", "perks", "proposals")
PLAYERS = ("first__seat__availability", "second__seat__availability")


class Fixtures(models.QuerySet["Fixture"]):
    def in_play(self) -> Self:
        """Without those of a disbanded force or a removed player."""
        return self.filter(
            first__void=False,
            first__seat__removed=False,
            second__void=False,
            second__seat__removed=False,
        )

    def without_challenges(self) -> Self:
        return self.exclude(kind=Fixture.Kind.CHALLENGE)

    def challenges(self) -> Self:
        return self.filter(kind=Fixture.Kind.CHALLENGE)

    def of_seats(self, seat_ids: list[UUID]) -> Self:
        return self.filter(Q(first__seat__in=seat_ids) | Q(second__seat__in=seat_ids))

    def with_battles(self) -> Self:
        """Sets `battle_id`. It is found on reading, so it follows every void and correction."""
        return self.annotate(battle_id=Subquery(self._sides_that_settle(), models.UUIDField()))

    def _sides_that_settle(self) -> models.QuerySet[BattleSide, Any]:
        started_from_it = Q(battle=OuterRef("started"))
        on_its_day = Q(battle__played_on=OuterRef("date"), battle__fixtures=None)
        sides = BattleSide.objects.filter(
            started_from_it | on_its_day,
            force=OuterRef("first"),
            void=False,
            battle__void=False,
            battle__sides__force=OuterRef("second"),
            battle__sides__void=False,
        )
        return sides.order_by().values("battle")[:1]

    def listed(self) -> Self:
        """Those in play, with all that a list shows, in one query."""
        return self._with_players().with_battles()

    def unplayed(self) -> Self:
        return self._with_players().filter(~Exists(self._sides_that_settle()))

    def _with_players(self) -> Self:
        unread = [f"{side}__{column}" for side in ("first", "second") for column in LONG_COLUMNS]
        fixtures = self.in_play().select_related("territory", *PLAYERS)
        return fixtures.defer("territory__history", *unread)


class Fixture(models.Model):
    """A game between two forces, set for a day. A challenge is one that awaits an answer."""

    class Kind(models.TextChoices):
        SET = "set", "Set by an officer"
        CHALLENGE = "challenge", "A challenge"
        ACCEPTED = "accepted", "An accepted challenge"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fixtures")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.SET)
    # In a challenge, the first force is the challenger.
    first = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="+")
    second = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="+")
    date = models.DateField()
    # On the clock in the campaign's time zone.
    time = models.TimeField(null=True, blank=True)
    points_limit = models.IntegerField(null=True, blank=True)
    # Counted from 1 on each night. The campaign's `EventDay` may give it a name.
    table = models.IntegerField(null=True, blank=True)
    territory = models.ForeignKey(Territory, models.SET_NULL, null=True, related_name="+")
    # The battle that it was turned into, which may have been voided since.
    started = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="fixtures")
    position = models.IntegerField(default=0)
    changed = models.DateTimeField(auto_now=True)

    # The battle that settles it. `Fixtures.with_battles` sets it.
    battle_id: UUID | None = None

    objects = Fixtures.as_manager()

    class Meta:
        ordering = ["date", "position"]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"

    def get_absolute_url(self) -> str:
        day = {"day": str(self.date)}
        return reverse(
            "fixtures", args=[self.campaign_id], query=day, fragment=f"fixture-{self.pk}"
        )

    @property
    def forces(self) -> tuple[OrderOfBattle, OrderOfBattle]:
        return self.first, self.second

    @property
    def is_challenge(self) -> bool:
        return self.kind == self.Kind.CHALLENGE

    @property
    def stake(self) -> Territory | None:
        """Its territory, unless that has been taken off the map."""
        territory = self.territory
        return territory if territory and not (territory.void or territory.removed) else None

    @property
    def absent(self) -> list[Seat]:
        """Its players who cannot come. Players who pick their own day may pick an unusual one."""
        seats = [force.seat for force in self.forces if force.seat.checked_in_on != self.date]
        if self.kind == self.Kind.SET:
            return [seat for seat in seats if not availability_of(seat).can_play(self.date)]
        return [seat for seat in seats if availability_of(seat).is_away(self.date)]


class Bye(models.Model):
    """A force whose player could have played on a night, and was left without an opponent."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="byes")
    force = models.ForeignKey(OrderOfBattle, models.CASCADE, related_name="+")
    date = models.DateField()

    class Meta:
        ordering = ["date"]

    def __str__(self) -> str:
        return f"A bye for {self.force}"


class StoredAvailability(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="availability")
    # An `Availability`.
    content = models.JSONField()

    def __str__(self) -> str:
        return f"When {self.seat} can play"


def availability_of(seat: Seat) -> Availability:
    if hasattr(seat, "availability"):
        return Availability.model_validate(seat.availability.content)
    return Availability()


class CalendarFeed(models.Model):
    """A player's private calendar. Its address is signed from its id, and dies with the row."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    # The seat's own when the feed was made. It changes when the seat changes hands.
    link_version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"The calendar of {self.seat}"
