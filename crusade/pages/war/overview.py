"""The war page, which reads only rows."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from crusade.models import OrderOfBattle, War
from crusade.pages.maps.drawings import drawing_of
from crusade.pages.war import prompts
from crusade.services import fixtures, standings
from crusade.services.war.declarations import rules_on_offer
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Role
from warledger.core.names import name_key
from warledger.models import Campaign
from warledger.web.rendering import page

NEXT_FIXTURES = 6
LEADERS = 8
FORCE_COLUMNS = ("campaign", "name", "faction", "colour", "team", "decisions_open")
SEAT_COLUMNS = ("seat__name", "seat__checked_in_on", "seat__removed", "seat__availability")


class ScoreRow(NamedTuple):
    alliance: str
    # In the order of the war's scores.
    totals: list[int]


class Members(NamedTuple):
    alliance: str
    forces: list[OrderOfBattle]


def show(request: HttpRequest, role: Role) -> HttpResponse:
    campaign = role.campaign
    forces = _forces_of(campaign)
    secrecy = WarSecrecy.of(role)
    war = secrecy.war
    rivalry = _alliances(role, war, forces) if war and war.phase else _leaders(campaign)
    return page(
        request,
        "crusade/war/overview.html",
        role,
        tab="war",
        on_offer=rules_on_offer(campaign, war),
        tables=secrecy.tables(),
        drawing=drawing_of(campaign, war, forces),
        fixtures=fixtures.upcoming(campaign, forces, NEXT_FIXTURES),
        **rivalry,
    )


def _forces_of(campaign: Campaign) -> list[OrderOfBattle]:
    forces = campaign.forces.filter(void=False).select_related("seat__availability")
    return list(forces.only(*FORCE_COLUMNS, *SEAT_COLUMNS))


def _alliances(role: Role, war: War, forces: list[OrderOfBattle]) -> dict[str, Any]:
    return {
        "war": war,
        "phase_numbers": range(1, war.phases + 1),
        "scores": _scores(war),
        "members": _members(war, forces),
        "waiting": prompts.tasks_for(role, forces),
    }


def _leaders(campaign: Campaign) -> dict[str, Any]:
    table = standings.table(campaign)
    return {"leaders": table[:LEADERS], "teams": standings.teams(table)}


def _scores(war: War) -> list[ScoreRow]:
    rows = []
    for alliance in war.alliances:
        totals = [alliance["scores"][score["slug"]] for score in war.scores]
        rows.append(ScoreRow(alliance["name"], totals))
    return rows


def _members(war: War, forces: list[OrderOfBattle]) -> list[Members]:
    by_team = defaultdict(list)
    for force in forces:
        by_team[name_key(force.team)].append(force)
    return [Members(name, by_team[name_key(name)]) for name in war.alliance_names.values()]
