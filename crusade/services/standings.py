"""A Crusade's league tables, by campaign points."""

from collections import Counter
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from crusade.models import OrderOfBattle
from warledger.core.names import name_key
from warledger.core.standings import positions_by_score
from warledger.models import Campaign

COLUMNS = (
    "campaign",
    "name",
    "seat__name",
    "seat__removed",
    "battle_tally",
    "faction",
    "colour",
    "team",
    "score",
    "territory_points",
    "wins",
    "draws",
    "losses",
    "supply_used",
    "supply_limit",
    "requisition_points",
)


class Standing(NamedTuple):
    position: int
    force: OrderOfBattle


class TeamStanding(NamedTuple):
    position: int
    name: str
    score: int


def table(campaign: Campaign, *more_columns: str) -> list[Standing]:
    forces = campaign.forces.filter(void=False).select_related("seat").order_by("name")
    positions = positions_by_score(
        {force: force.standing for force in forces.only(*COLUMNS, *more_columns)}
    )
    return [Standing(position, force) for force, position in positions.items()]


def teams(standings: list[Standing]) -> list[TeamStanding]:
    scores: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for _, force in standings:
        if force.team:
            team = spellings.setdefault(name_key(force.team), force.team)
            scores[team] += force.campaign_points
    return [
        TeamStanding(position, team, scores[team])
        for team, position in positions_by_score(scores).items()
    ]


def over_time(standings: list[Standing]) -> tuple[list[date], dict[OrderOfBattle, list[int]]]:
    """The days of play, and each force's campaign points from battles at the end of each.

    Read the `table` with the column "scores" for it.
    """
    forces = [standing.force for standing in standings]
    days = sorted({day for force in forces for day, _ in force.scores})
    running_totals = {}
    for force in forces:
        gained: Counter[str] = Counter()
        for day, points in force.scores:
            gained[day] += points
        running_totals[force] = list(accumulate(gained[day] for day in days))
    return [date.fromisoformat(day) for day in days], running_totals
