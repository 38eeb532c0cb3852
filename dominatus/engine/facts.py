"""Everything that a Dominatus ledger can hold."""

from typing import Annotated, Literal, NamedTuple
from uuid import UUID

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, TypeAdapter

from dominatus.engine.cards import Alliance, Choice, UpgradeKind, deck
from warledger.core.facts import Fact, Value

Result = Literal["win", "draw", "loss"]
RESULT_NAMES: dict[Result, str] = {"win": "Victory", "draw": "Draw", "loss": "Defeat"}
DrawKind = UpgradeKind | Choice | Literal["replacement-honour", "replacement-skill"]


def _in_the_deck(kind: str) -> AfterValidator:
    def check(slug: str) -> str:
        if slug not in getattr(deck(), kind):
            raise ValueError(f"there is no {kind} called {slug}")
        return slug

    return AfterValidator(check)


LocationSlug = Annotated[str, _in_the_deck("location")]
UpgradeSlug = Annotated[str, _in_the_deck("upgrade")]


class Scheduled(Value):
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
    """A player's standing from here on."""

    kind: Literal["enlisted"] = "enlisted"
    alliance: Alliance | None = None
    faction: str = ""
    group: str = ""
    sitting_out: bool = False


class HandChanged(SeatFact):
    kind: Literal["hand-changed"] = "hand-changed"
    add: tuple[UpgradeSlug, ...] = ()
    remove: tuple[UpgradeSlug, ...] = ()
    agenda_achieved: int = 0
    reason: str


class PhaseBegun(Fact):
    kind: Literal["phase-begun"] = "phase-begun"
    location: LocationSlug
    roll: int | None = None
    by_app: bool = False


class LocationChosen(SeatFact):
    """By a holder of a Location whose bonus is to choose the next."""

    kind: Literal["location-chosen"] = "location-chosen"
    location: LocationSlug


class RoundPaired(Fact):
    kind: Literal["round-paired"] = "round-paired"
    phase: UUID
    byes: tuple[UUID, ...] = ()


class GamePaired(Fact):
    kind: Literal["game-paired"] = "game-paired"
    phase: UUID
    round: UUID | None = None
    table: int | None = None
    seats: tuple[UUID, UUID]


class Given(Value):
    """An Upgrade on a unit for one battle."""

    card: UpgradeSlug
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


class DrawKey(NamedTuple):
    """Names a draw by what earned it, so that a correction finds the same one."""

    source: UUID
    seat: UUID
    kind: DrawKind


class DrawFact(SeatFact):
    source: UUID
    draw: DrawKind

    @property
    def key(self) -> DrawKey:
        return DrawKey(self.source, self.seat, self.draw)


class Dealt(DrawFact):
    kind: Literal["dealt"] = "dealt"
    cards: tuple[UpgradeSlug, ...]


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
    # Who was sitting out or had been removed. An ending without it, as the first release wrote
    # them, rewards every player whether or not they took part.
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
