from collections import Counter
from datetime import date
from itertools import accumulate

from crusade.models import OrderOfBattle
from warledger.core.names import name_key
from warledger.core.standings import places
from warledger.models import Campaign

Table = list[tuple[int, OrderOfBattle]]
SHOWN = (
    "campaign",
    "name",
    "seat__name",
    "seat__removed",
    "battle_tally",
    "faction",
    "team",
    "score",
    "wins",
    "draws",
    "losses",
    "supply_used",
    "supply_limit",
    "requisition_points",
)


def table(campaign: Campaign, *more: str) -> Table:
    forces = campaign.forces.filter(void=False).select_related("seat").only(*SHOWN, *more)
    ranked = places({force: force.standing for force in forces.order_by("name")})
    return [(place, force) for force, place in ranked.items()]


def teams(forces: Table) -> list[tuple[int, str, int]]:
    """Each team's place, name and the campaign points of its forces."""
    scores: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for _, force in forces:
        if force.team:
            team = spellings.setdefault(name_key(force.team), force.team)
            scores[team] += force.score
    return [(place, team, scores[team]) for team, place in places(scores).items()]


def over_time(forces: Table) -> tuple[list[date], dict[OrderOfBattle, list[int]]]:
    """The days of play, and each force's campaign points from battles at the end of each."""
    days = sorted({day for _, force in forces for day, _ in force.scores})
    running = {}
    for _, force in forces:
        gained: Counter[str] = Counter()
        for day, points in force.scores:
            gained[day] += points
        running[force] = list(accumulate(gained[day] for day in days))
    return [date.fromisoformat(day) for day in days], running
