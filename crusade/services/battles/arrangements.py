"""Setting up a battle: who fights, at what size and on which day. It writes no fact."""

from collections.abc import Sequence
from datetime import date
from uuid import UUID

from crusade.engine import doubts
from crusade.models import Battle, OrderOfBattle
from crusade.services.battles import chronology, missions
from crusade.services.war import holdings
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.models import Campaign

OWN_TEAM = 1
OPPOSING_TEAM = 2


def arrange(
    *,
    actor: Actor,
    force: OrderOfBattle,
    opponent: OrderOfBattle | None = None,
    guest: str = "",
    guest_crusade_points: int | None = None,
    ally: OrderOfBattle | None = None,
    second_opponent: OrderOfBattle | None = None,
    points_limit: int,
    mission: str = "",
    roll_mission: bool = False,
    played_on: date | None = None,
    territory: UUID | None = None,
    insist: bool = False,
) -> Battle:
    """Set up a battle, or find the one that another of its players has set up for that evening.

    With an `ally` it is doubles, and the opponents are a team. Otherwise each side fights alone.
    """
    own_forces = [force, ally] if ally else [force]
    opponents = [other for other in (opponent, second_opponent) if other]
    forces = own_forces + opponents
    if not (opponents or guest):
        raise Refused.outright(
            "opponent-needed", "Choose an opponent from the list, or type a guest’s name."
        )
    has_repeats = len(set(forces)) < len(forces)
    if has_repeats or any(other.campaign_id != force.campaign_id for other in forces):
        raise Refused.outright(
            "opponent-needed", "Choose a different force of this campaign for each side."
        )

    with locked(force.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(force.seat_id)
        day = played_on or campaign.today()
        unlikely = list(doubts.about_date(day, campaign.today(), doubts.LATEST_PLANNED))
        if unlikely and not insist:
            raise Refused(unlikely)
        holdings.require_on_the_map(campaign, territory)
        battle = None if guest else _already_arranged(campaign, forces, day, points_limit)
        if battle is None:
            battle = campaign.battles.create(points_limit=points_limit, played_on=day)
            _add_sides(battle, own_forces, opponents, guest, guest_crusade_points)
        if territory and not battle.territory_id:
            battle.territory_id = territory
            battle.save(update_fields=["territory"])
        if (mission or roll_mission) and not battle.mission:
            missions.assign(battle, mission, roll_mission)
        return battle


def _already_arranged(
    campaign: Campaign, forces: Sequence[OrderOfBattle], day: date, points_limit: int
) -> Battle | None:
    force_ids = {force.pk for force in forces}
    candidates = campaign.battles.filter(
        chronology.same_evening(campaign, day),
        recorded=False,
        points_limit=points_limit,
        sides__force=forces[0],
    )
    for battle in candidates.listed():
        if {side.force_id for side in battle.armies} == force_ids:
            # A listed battle has only some of its sides' columns.
            return Battle.objects.get(pk=battle.pk)
    return None


def _add_sides(
    battle: Battle,
    own_forces: list[OrderOfBattle],
    opponents: list[OrderOfBattle],
    guest: str,
    guest_crusade_points: int | None,
) -> None:
    is_doubles = len(own_forces) > 1
    own_team = OWN_TEAM if is_doubles else None
    opposing_team = OPPOSING_TEAM if is_doubles else None
    forces = own_forces + opponents
    for position, force in enumerate(forces):
        team = opposing_team if force in opponents else own_team
        battle.sides.create(position=position, force=force, name=force.name, team=team)
    if guest:
        battle.sides.create(
            position=len(forces),
            name=guest,
            team=opposing_team,
            stated_crusade_points=guest_crusade_points,
        )
