"""A whole battle as a page or the API gives it to `whole_battles`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from crusade.engine import facts
from crusade.engine.rules import Broken
from crusade.models import OrderOfBattle
from crusade.services.battles.report_dice import UnitInput


@dataclass(frozen=True)
class SideInput:
    """A force or a guest. A force without `units` keeps its half, or reports it later."""

    result: facts.Result
    force: OrderOfBattle | None = None
    guest: str = ""
    victory_points: int | None = None
    crusade_points: int | None = None
    units: Sequence[UnitInput] | None = None
    warlord: UUID | None = None
    detachment: str = ""
    agendas: Sequence[str] = ()
    blessings: Sequence[str] = ()
    enemy_broken: Broken | None = None
    detachment_points: Sequence[int] = ()
    bonus_to: UUID | None = None
    team: int | None = None


@dataclass(frozen=True)
class BattleInput:
    points_limit: int
    sides: Sequence[SideInput]
    mission: str = ""
    played_on: date | None = None
    territory: UUID | None = None
    # For a forgotten battle: the fact that it was fought before.
    before: UUID | None = None
    # For an officer: the chapter that it counts in, if not that of its date.
    in_chapter: int | None = None
    # Whether an unlikely score or date is meant.
    insist: bool = False

    @property
    def force_ids(self) -> list[UUID]:
        return [side.force.pk for side in self.sides if side.force]
