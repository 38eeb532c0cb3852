"""The war as a fold has it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from crusade.engine.tables.territories import Income, MapSettings, TerritoryDetails
from crusade.engine.war.alliances import BookWar, SpoilsDue
from warledger.core.facts import Problem
from warledger.core.names import name_key


class Outcome(StrEnum):
    """What a battle or an officer did to a territory."""

    TAKEN = "taken"
    HELD = "held"
    FREED = "freed"
    UNCHANGED = "unchanged"
    OUT_OF_REACH = "out-of-reach"
    HOME_GROUND = "home-ground"
    GIVEN = "given"
    HANDED_ON = "handed-on"
    REMOVED = "removed"


class Turn(NamedTuple):
    """One step of the map's history."""

    # The turns of one battle, or of one day's giving by an officer, share a step.
    step: int
    fact: UUID
    # None for a change of team, which has no date.
    day: date | None
    outcome: Outcome
    # Afterwards.
    holder: UUID | None


@dataclass
class Territory:
    id: UUID
    details: TerritoryDetails
    neighbours: set[UUID] = field(default_factory=set)
    # Where teams hold, it is this force's team that does.
    holder: UUID | None = None
    home_of: UUID | None = None
    removed: bool = False
    history: list[Turn] = field(default_factory=list)


@dataclass
class War:
    # The team of each force that has been founded. Empty for none.
    teams: dict[UUID, str] = field(default_factory=dict)
    settings: MapSettings = field(default_factory=MapSettings)
    territories: dict[UUID, Territory] = field(default_factory=dict)
    # Each force's territories, in the order in which it came by them.
    holdings: dict[UUID, list[Territory]] = field(default_factory=dict)
    # The map's latest turn.
    last_turn: Turn | None = None
    book: BookWar | None = None
    spoils: SpoilsDue = field(default_factory=lambda: defaultdict(list))
    problems: list[Problem] = field(default_factory=list)
    # False for a campaign that has no map, and that has declared no war.
    has_begun: bool = False

    def copy_of_the_map(self) -> "War":
        """One that can be folded further. It lacks the book's war, which its system copies."""
        territories = {
            old.id: replace(old, neighbours=set(old.neighbours), history=list(old.history))
            for old in self.territories.values()
        }
        holdings = {
            force_id: [territories[old.id] for old in held]
            for force_id, held in self.holdings.items()
        }
        return replace(
            self,
            teams=dict(self.teams),
            territories=territories,
            holdings=holdings,
            book=None,
            spoils=defaultdict(list, {key: list(due) for key, due in self.spoils.items()}),
            problems=list(self.problems),
        )

    def side_of(self, force_id: UUID) -> list[UUID]:
        """The forces that hold territory together with this one, itself included."""
        if self.settings.held_by == "forces" or not self.teams.get(force_id):
            return [force_id]
        team = name_key(self.teams[force_id])
        return [other for other, its_team in self.teams.items() if name_key(its_team) == team]

    def held_by(self, force_ids: list[UUID]) -> list[Territory]:
        return [
            territory for force_id in force_ids for territory in self.holdings.get(force_id, ())
        ]

    def hand_over(self, territory: Territory, holder: UUID | None) -> None:
        if territory.holder:
            others = [held for held in self.holdings[territory.holder] if held is not territory]
            self.holdings[territory.holder] = others
        if holder:
            self.holdings.setdefault(holder, []).append(territory)
        territory.holder = holder

    def income_of(self, territory: Territory) -> Income | None:
        return territory.details.income or self.settings.income

    def worth_of(self, territory: Territory) -> int:
        own = territory.details.campaign_points
        return self.settings.campaign_points if own is None else own

    def territory_points(self) -> Counter[UUID]:
        """What each force's territories add to its campaign points."""
        points: Counter[UUID] = Counter()
        for territory in self.territories.values():
            if territory.holder:
                points[territory.holder] += self.worth_of(territory)
        return points
