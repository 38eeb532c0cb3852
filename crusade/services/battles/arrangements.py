from datetime import date

from crusade.engine import doubts
from crusade.models import Battle, OrderOfBattle
from crusade.services.battles import chronology
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.locks import locked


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
    played_on: date | None = None,
    insist: bool = False,
) -> Battle:
    """With an `ally` it is doubles, the opponents being a team. Otherwise each fights alone."""
    opponents = [other for other in (opponent, second_opponent) if other]
    forces = [force, *([ally] if ally else []), *opponents]
    if not (opponents or guest):
        raise Refused.outright("opponent-needed", "Choose another force, or else name a guest.")
    if len(set(forces)) < len(forces) or any(f.campaign_id != force.campaign_id for f in forces):
        raise Refused.outright("opponent-needed", "Each side is a different force in the campaign.")
    with locked(force.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(force.seat_id)
        day = played_on or campaign.today()
        unlikely = list(doubts.about_date(day, campaign.today(), doubts.LATEST_PLANNED))
        if unlikely and not insist:
            raise Refused(unlikely)
        tonight = campaign.battles.filter(chronology.same_evening(campaign, day), recorded=False)
        # Two players who each set up tonight's game mean the same battle.
        for begun in tonight.filter(points_limit=points_limit, sides__force=force).listed():
            if not guest and {side.force_id for side in begun.armies} == {f.pk for f in forces}:
                return Battle.objects.get(pk=begun.pk)
        battle = campaign.battles.create(points_limit=points_limit, played_on=day, mission=mission)
        for position, fighter in enumerate(forces):
            team = int(fighter in opponents) + 1 if ally else None
            battle.sides.create(position=position, force=fighter, name=fighter.name, team=team)
        if guest:
            battle.sides.create(
                position=len(forces),
                name=guest,
                team=2 if ally else None,
                stated_crusade_points=guest_crusade_points,
            )
        return battle
