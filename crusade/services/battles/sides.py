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


def takes_part(role: Role, battle: Battle) -> bool:
    return any(role.acts_for(side.seat_id) for side in battle.armies)


def require_taking_part(role: Role, battle: Battle) -> None:
    if not takes_part(role, battle):
        raise PermissionDenied("Only the battle’s players or the Crusade officer can do that.")


def notify_players(role: Role, battle: Battle, text: str) -> None:
    for seat_id in {side.seat_id for side in battle.armies}:
        if seat_id:
            notices.send(role, seat_id, text)


def unreported(side: BattleSide) -> tuple[BattleSide, OrderOfBattle]:
    """The side as it is stored now, which must still have its half to report."""
    sides = BattleSide.objects.filter(battle=side.battle_id, void=False).select_related(
        "battle", "force"
    )
    armies = list(sides.defer("force__history", "force__flags"))
    fresh = next((army for army in armies if army.pk == side.pk), None)
    if fresh is None or fresh.force is None:
        raise Http404
    battle = fresh.battle
    battle.armies = armies
    for army in armies:
        army.battle = battle
    if battle.void:
        raise Refused.outright("battle-void", "This battle is void.")
    if fresh.reported:
        raise Refused.outright("already-reported", f"{fresh} has already reported this battle.")
    return fresh, fresh.force


@contextmanager
def drafting(actor: Actor, side: BattleSide) -> Iterator[tuple[Role, BattleSide, OrderOfBattle]]:
    with locked(side.battle.campaign_id) as campaign:
        role = actor.role_in(campaign)
        role.require_acts_for(side.seat_id)
        yield role, *unreported(side)


def require_muster(side: BattleSide) -> facts.Plan:
    if not isinstance(side.muster, facts.Plan):
        raise Refused.outright("not-mustered", "Muster the army first.")
    return side.muster


def still_serving(state: Force, side: BattleSide) -> list[facts.Fielded]:
    serving = {card.id for card in state.serving}
    return [unit for unit in (side.muster.units if side.muster else ()) if unit.card in serving]


def save_plan(side: BattleSide, plan: facts.Plan) -> None:
    side.plan = plan.model_dump(mode="json")
    side.save(update_fields=["plan", "blessings_due"])


def forces_in(battle: Battle) -> list[UUID]:
    """Read afresh: a correction may have changed who fought since the battle was read."""
    vars(battle).pop("armies", None)
    return [side.force_id for side in battle.sides.all() if side.force_id]
