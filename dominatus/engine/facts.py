"""Everything that a Dominatus ledger can hold."""

from typing import Annotated, Literal, NamedTuple
from uuid import UUID, uuid5

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, TypeAdapter

from dominatus.engine.cards import Alliance, Choice, UpgradeKind, deck
from warledger.core.facts import Fact, Value

Result = Literal["win", "draw", "loss"]
RESULT_NAMES: dict[Result, str] = {"win": "Victory", "draw": "Draw", "loss": "Defeat"}
DrawKind = UpgradeKind | Choice | Literal["replacement-honour", "replacement-skill"]


def _known_location(location_id: str) -> str:
    if location_id not in deck().location:
        raise ValueError(f"there is no location called {location_id}")
    return location_id


def _known_upgrade(upgrade_id: str) -> str:
    if upgrade_id not in deck().upgrade:
        raise ValueError(f"there is no upgrade called {upgrade_id}")
    return upgrade_id


LocationId = Annotated[str, AfterValidator(_known_location)]
UpgradeId = Annotated[str, AfterValidator(_known_upgrade)]


class Scheduled(Value):
    """One phase of the Battle Schedule: how many battles each player fights, and their size."""

    battles: NonNegativeInt
    points: PositiveInt


class SetUp(Fact):
    kind: Literal["set-up"] = "set-up"
    schedule: tuple[Scheduled, Scheduled, Scheduled]
    physical_cards: bool = False
    players_arrange: bool = False


class SeatFact(Fact):
    seat: UUID

    @property
    def subject(self) -> UUID:
        return self.seat


class Enlisted(SeatFact):
    """A player's Alliance, faction, subgroup and attendance, from this point in the story."""

    kind: Literal["enlisted"] = "enlisted"
    alliance: Alliance | None = None
    faction: str = ""
    group: str = ""
    sitting_out: bool = False


class HandChanged(SeatFact):
    """The Warmaster gives a player cards, or takes some away."""

    kind: Literal["hand-changed"] = "hand-changed"
    add: tuple[UpgradeId, ...] = ()
    remove: tuple[UpgradeId, ...] = ()
    agenda_achieved: int = 0
    reason: str


class PhaseBegun(Fact):
    kind: Literal["phase-begun"] = "phase-begun"
    location: LocationId
    # The D6 that gave the Location, unless it was chosen, and whether the app rolled it.
    roll: int | None = None
    by_app: bool = False


class LocationChosen(SeatFact):
    """A player's choice of the next Location, which their Alliance won as a bonus."""

    kind: Literal["location-chosen"] = "location-chosen"
    location: LocationId


class RoundPaired(Fact):
    kind: Literal["round-paired"] = "round-paired"
    phase: UUID
    byes: tuple[UUID, ...] = ()


class GamePaired(Fact):
    kind: Literal["game-paired"] = "game-paired"
    phase: UUID
    # None for a game that was arranged by itself.
    round: UUID | None = None
    table: int | None = None
    seats: tuple[UUID, UUID]


class Given(Value):
    """An Upgrade on a unit for one battle."""

    card: UpgradeId
    unit: str
    keywords: tuple[str, ...] = ("CHARACTER",)


class Side(Value):
    seat: UUID
    result: Result
    agenda_achieved: NonNegativeInt = 0
    victory_points: NonNegativeInt | None = None
    mission: str = ""
    upgrades: tuple[Given, ...] = ()


class ResultReported(Fact):
    kind: Literal["result-reported"] = "result-reported"
    game: UUID
    sides: tuple[Side, Side]

    @property
    def winner_first(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: side.result != "win")


class DrawKey(NamedTuple):
    """A draw is known by what earned it, so that a corrected result finds the same draw."""

    # The game or the phase that earned it.
    source: UUID
    seat: UUID
    kind: DrawKind

    @property
    def id(self) -> UUID:
        """The id of the draw's row, and of its stored shuffle."""
        return uuid5(self.source, f"{self.seat} {self.kind}")


class DrawFact(SeatFact):
    source: UUID
    draw: DrawKind

    @property
    def key(self) -> DrawKey:
        return DrawKey(self.source, self.seat, self.draw)


class Dealt(DrawFact):
    """The cards that the app dealt for a draw."""

    kind: Literal["dealt"] = "dealt"
    cards: tuple[UpgradeId, ...]


class Kept(DrawFact):
    """The card kept from a draw, or the option taken in a choice."""

    kind: Literal["kept"] = "kept"
    card: str


class PhaseEnded(Fact):
    """Control and ascendancy as announced. A later correction flags them, and changes neither."""

    kind: Literal["phase-ended"] = "phase-ended"
    phase: UUID
    control: Alliance
    ascendant: tuple[Alliance, ...]
    # How many Fixed cards each player turned up for Auspicious Augury.
    augury: dict[UUID, NonNegativeInt] = {}
    # The seats that were sitting out or removed. An ending without `away` rewards every player,
    # whether or not they took part.
    away: tuple[UUID, ...] | None = None


class OutcomesRevealed(Fact):
    kind: Literal["outcomes-revealed"] = "outcomes-revealed"
    phase: UUID
    alliances: tuple[Alliance, ...]


DominatusFact = (
    SetUp
    | Enlisted
    | HandChanged
    | PhaseBegun
    | LocationChosen
    | RoundPaired
    | GamePaired
    | ResultReported
    | Dealt
    | Kept
    | PhaseEnded
    | OutcomesRevealed
)
FACTS: TypeAdapter[DominatusFact] = TypeAdapter(
    Annotated[DominatusFact, Field(discriminator="kind")]
)
