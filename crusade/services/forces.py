from typing import Any
from uuid import uuid4

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services.ledger import writing, writing_for
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms, locked
from warledger.campaigns.models import Seat
from warledger.campaigns.services import descriptions
from warledger.facts import Refused


def found(
    *, actor: Actor, seat: Seat, name: str, faction: str = "", lore: str = "", terms: Terms = COMMIT
) -> Outcome[OrderOfBattle]:
    if seat.campaign.system != "crusade":
        raise Refused.outright("not-a-crusade", "Only a Crusade campaign has Orders of Battle.")
    force = OrderOfBattle(campaign=seat.campaign, seat=seat, name=name, faction=faction, lore=lore)
    with writing(actor, seat.campaign_id, [force.pk], terms) as writer:
        writer.role.require_acts_for(seat.pk)
        if not terms.dry_run:
            force.save()
        writer.write(facts.ForceFounded(id=force.pk, force=force.pk), f"{name} joined the Crusade")
        row = writer.commit().row.forces[force.pk]
        row.seat, row.name, row.faction, row.lore = seat, name, faction, lore
        return Outcome(row)


def edit(
    *, actor: Actor, force: OrderOfBattle, version: int | None, **changes: Any
) -> OrderOfBattle:
    with locked(force.campaign_id) as campaign:
        actor.role_in(campaign).require_acts_for(force.seat_id)
        return descriptions.edit(force, version, changes)


def disband(*, actor: Actor, force: OrderOfBattle, terms: Terms = COMMIT) -> Outcome[OrderOfBattle]:
    """Void a force that was made by mistake. One with battles is part of others' records."""
    with writing_for(actor, force, terms) as (writer, _):
        if force.sides.filter(void=False, battle__void=False).exists():
            raise Refused.outright("force-has-fought", f"{force} has battles, so it stays.")
        writer.void(force.pk, f"{force} was disbanded")
        return writer.commit().of(lambda books: books.forces[force.pk])


def adjust(
    *,
    actor: Actor,
    force: OrderOfBattle,
    reason: str,
    requisition_points: int = 0,
    supply_limit: int = 0,
    terms: Terms = COMMIT,
) -> Outcome[OrderOfBattle]:
    with writing_for(actor, force, terms) as (writer, _):
        writer.role.require_officer()
        adjustment = facts.Adjustment(
            id=uuid4(),
            force=force.pk,
            reason=reason,
            requisition_points=requisition_points,
            supply_limit=supply_limit,
        )
        amounts = describe({"RP": requisition_points, "Supply Limit": supply_limit})
        writer.write(adjustment, f"{force}: {amounts} ({reason})")
        return writer.commit().of(lambda books: books.forces[force.pk])


def describe(amounts: dict[str, int]) -> str:
    if not any(amounts.values()):
        raise Refused.outright("empty-adjustment", f"Give a change to {' or '.join(amounts)}.")
    return ", ".join(f"{amount:+} {total}" for total, amount in amounts.items() if amount)
