"""Facts about a battle: its header, each force's half, and what is settled afterwards."""

from datetime import date
from typing import Annotated, ClassVar, Literal
from uuid import UUID

from pydantic import Field, NonNegativeInt, PositiveInt

from crusade.engine.facts.base import CardFact, Die, ForceFact, Result
from crusade.engine.rules import Broken
from warledger.core.facts import Fact, Value


class Side(Value):
    id: UUID
    force: UUID | None
    name: str
    result: Result
    victory_points: NonNegativeInt | None = None
    # Typed in, for an army that the app has not mustered.
    crusade_points: int | None = None
    # Sides that share a team are allies.
    team: int | None = None


class BattleFought(Fact):
    """A battle's header. Each force then reports its own half."""

    kind: Literal["battle-fought"] = "battle-fought"
    points_limit: PositiveInt
    # As it was typed, and its id in the rules. A victor's bonus goes by the id.
    mission: str = ""
    mission_id: str = ""
    played_on: date
    sides: tuple[Side, ...]
    # Entered whole by an officer, so that it waits for nobody's confirmation.
    settled: bool = False
    # What was fought for.
    territory: UUID | None = None

    def side(self, side_id: UUID) -> Side | None:
        return next((side for side in self.sides if side.id == side_id), None)

    def opponents_of(self, own: Side) -> list[Side]:
        others = (side for side in self.sides if side.id != own.id)
        return [side for side in others if own.team is None or side.team != own.team]


class OutOfActionTest(Value):
    roll: Die
    passed: bool
    by_app: bool = False


class BattleScar(Value):
    """Chosen by `scar`, or rolled, when `roll` is given too. Only a preview has neither."""

    kind: Literal["scar"] = "scar"
    scar: str | None = None
    roll: Die | None = None
    by_app: bool = False
    # The id of the scar table that `roll` is on, and the core die if that table defers to it.
    # None is not stored, so the row of a report without them equals a fresh fold.
    table: str | None = Field(default=None, exclude_if=lambda table: table is None)
    core_roll: Die | None = Field(default=None, exclude_if=lambda roll: roll is None)


class DevastatingBlow(Value):
    kind: Literal["devastating-blow"] = "devastating-blow"
    honour: UUID | None = None


Consequence = Annotated[BattleScar | DevastatingBlow, Field(discriminator="kind")]


class Fielded(Value):
    """A unit in a mustered army."""

    card: UUID
    attached_to: UUID | None = None
    carries: UUID | None = None
    # Whether its datasheet let it lead `attached_to` when the battle was reported. None if unknown.
    # None is not stored, so the row of a report without it equals a fresh fold.
    can_lead: bool | None = Field(default=None, exclude_if=lambda verdict: verdict is None)


class UnitReport(Fielded):
    kills: NonNegativeInt = 0
    destroyed: bool = False
    marked: bool = False
    bonus_xp: NonNegativeInt = 0
    # Counts, by the id of an Agenda and then of its question.
    agendas: dict[str, dict[str, NonNegativeInt]] = {}
    test: OutOfActionTest | None = None
    consequence: Consequence | None = None


class Orders(Value):
    """What an army chose before the battle, and the Crusade points that it chose by."""

    agendas: tuple[str, ...] = ()
    blessings: tuple[str, ...] = ()
    crusade_points: int
    opponent_crusade_points: int | None = None


class Plan(Value):
    """An army before its battle is reported. A draft, so never in the ledger."""

    units: tuple[Fielded, ...]
    warlord: UUID | None = None
    detachment: str = ""
    detachment_points: tuple[NonNegativeInt, ...] = ()
    orders: Orders | None = None


class HalfReported(ForceFact):
    """One force's half of a battle. It takes the id of its side in the header."""

    kind: Literal["half-reported"] = "half-reported"
    battle: UUID
    units: tuple[UnitReport, ...]
    warlord: UUID | None = None
    detachment: str = ""
    detachment_points: tuple[NonNegativeInt, ...] = ()
    orders: Orders
    enemy_broken: Broken | None = None
    # The unit that takes what a victor bonus or a Blessing gives to one unit.
    bonus_to: UUID | None = None


class ConsequenceChosen(CardFact):
    """A failed test settled after its report. It takes effect inside that battle."""

    kind: Literal["consequence-chosen"] = "consequence-chosen"
    reaches_back: ClassVar[bool] = True
    battle: UUID
    consequence: Consequence


class ResultAnswered(ForceFact):
    kind: Literal["result-answered"] = "result-answered"
    battle: UUID
    agrees: bool
    note: str = ""


class BattleCalledOff(Fact):
    """A battle that was set up and never reported. It changes no total."""

    kind: Literal["battle-called-off"] = "battle-called-off"
    title: str
    played_on: date
    # What had been counted at the table, in words.
    counted: tuple[str, ...] = ()
