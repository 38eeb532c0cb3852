"""Finding a battle's sides, and who may act for them. The other battle services share these."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from crusade.engine import facts
from crusade.engine.state import Force
from crusade.models import Battle, BattleSide, OrderOfBattle
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.people.services import notices

# In a draft: the request key of the page that saved it last.
SAVED_BY = "saved_by"


def takes_part(role: Role, battle: Battle) -> bool:
    return any(role.acts_for(side.seat_id) for side in battle.armies)


def require_taking_part(role: Role, battle: Battle) -> None:
    if not takes_part(role, battle):
        raise PermissionDenied("Only the battle’s players or the Crusade officer can do that.")


def notify_players(role: Role, battle: Battle, text: str) -> None:
    for seat_id in {side.seat_id for side in battle.armies}:
        if seat_id:
            notices.send(role, seat_id, text)


def reload_forces(battle: Battle) -> list[UUID]:
    """Forget the battle's cached sides, and give the forces that it has now.

    Call it under the lock: a correction may have changed who fought since the battle was read.
    """
    vars(battle).pop("armies", None)
    return [side.force_id for side in battle.sides.all() if side.force_id]


def require_force_id(side: BattleSide) -> UUID:
    if side.force_id is None:
        raise Refused.outright("guest-side", "A guest has nothing to report or confirm.")
    return side.force_id


def reload_unreported(side: BattleSide) -> tuple[BattleSide, OrderOfBattle]:
    """The side and its force as they are stored now. Refuses a side with no half left to report."""
    sides = BattleSide.objects.filter(battle=side.battle_id, void=False)
    armies = list(sides.select_related("battle", "force").defer("force__history", "force__flags"))
    stored = next((army for army in armies if army.pk == side.pk), None)
    if stored is None or stored.force is None:
        raise Http404

    # The sides share one battle, so that finding their opponents takes no further query.
    battle = stored.battle
    battle.armies = armies
    for army in armies:
        army.battle = battle

    if battle.void:
        raise Refused.outright("battle-void", "This battle is void.")
    if stored.reported:
        raise Refused.outright("already-reported", f"{stored} has already reported this battle.")
    return stored, stored.force


@contextmanager
def drafting(actor: Actor, side: BattleSide) -> Iterator[tuple[Role, BattleSide, OrderOfBattle]]:
    """Lock the campaign, to change the drafts of an unreported side that the actor acts for."""
    with locked(side.battle.campaign_id) as campaign:
        role = actor.role_in(campaign)
        role.require_acts_for(side.seat_id)
        stored, force = reload_unreported(side)
        yield role, stored, force


def require_muster(side: BattleSide) -> facts.Plan:
    if not isinstance(side.muster, facts.Plan):
        raise Refused.outright("not-mustered", "Muster the army first.")
    return side.muster


def still_serving(force: Force, side: BattleSide) -> list[facts.Fielded]:
    """The mustered units, without any that have since left the Order of Battle."""
    army = side.muster
    if army is None:
        return []
    serving = {card.id for card in force.serving}
    return [unit for unit in army.units if unit.card in serving]
