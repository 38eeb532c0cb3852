"""Reading the map: what a force holds, and which territories a battle can be fought for."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import F

from crusade.engine.war import state
from crusade.engine.war.territories import is_within_reach
from crusade.models import OrderOfBattle, Territory, war_of
from warledger.core.facts import Refused
from warledger.models import Campaign


def require_on_the_map(campaign: Campaign, territory_id: UUID | None) -> None:
    if territory_id and not campaign.territories.on_the_map().filter(pk=territory_id).exists():
        message = "That territory is not on this campaign’s map."
        raise Refused.outright("unknown-territory", message, "territory")


def open_to(campaign: Campaign, forces: Collection[OrderOfBattle] = ()) -> list[Territory]:
    """Those that one of these forces could take or defend. With no forces, the whole map."""
    territories = list(campaign.territories.on_the_map().defer("history"))
    war = war_of(campaign) if territories and forces else None
    if war is None or not war.settings.neighbours_only:
        return territories
    teams_by_force = dict(campaign.forces.filter(void=False).values_list("pk", "team"))
    sides = state.War(teams=teams_by_force, settings=war.settings)

    def could_fight_for(territory: Territory, force: OrderOfBattle) -> bool:
        side = sides.side_of(force.pk)
        held = [own.pk for own in territories if own.holder_id in side]
        is_own = territory.holder_id in side or territory.home_of_id in side
        return is_within_reach(held, territory.neighbour_ids, is_home=is_own)

    return [one for one in territories if any(could_fight_for(one, force) for force in forces)]


class Holding(NamedTuple):
    territory: Territory
    # In campaign points.
    worth: int


def of_force(force: OrderOfBattle) -> list[Holding]:
    held = list(force.territories.on_the_map().defer("history"))
    war = war_of(force.campaign, "map_settings") if held else None
    return [Holding(territory, territory.worth(war.settings)) for territory in held] if war else []


def held_by_side_of(force: OrderOfBattle) -> list[Territory]:
    """Its own, and its team's where teams hold. A teammate's has its `holder_name`."""
    on_the_map = force.campaign.territories.on_the_map()
    on_the_map = on_the_map.only("campaign", "name", "holder", "home_of")
    war = war_of(force.campaign, "map_settings") if force.team else None
    if war is None or war.settings.held_by == "forces":
        return list(on_the_map.filter(holder=force))
    held = on_the_map.filter(holder__isnull=False).annotate(
        holder_name=F("holder__name"), holder_team=F("holder__team")
    )
    teams_by_force = {one.holder_id: one.holder_team for one in held if one.holder_id}
    sides = state.War(teams=teams_by_force | {force.pk: force.team}, settings=war.settings)
    side = sides.side_of(force.pk)
    return [territory for territory in held if territory.holder_id in side]
