"""Sets up the next season from this one."""

from collections.abc import Mapping
from dataclasses import asdict
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle, pack_of
from crusade.services import forces, house_rules, ledger
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import Terms
from warledger.campaigns.models import Campaign, Seat
from warledger.facts import Refused


def set_up(
    actor: Actor, old: Campaign, new: Campaign, seats: Mapping[UUID, Seat], carry_over: bool
) -> None:
    if old.house_rules:
        house_rules.change(
            actor=actor, campaign=new, edit=lambda _: pack_of(old).as_json(), from_the_start=True
        )
    for force in old.forces.filter(void=False, seat__in=seats) if carry_over else ():
        _carry(actor, force, seats[force.seat_id])


def _carry(actor: Actor, old: OrderOfBattle, seat: Seat) -> None:
    state = ledger.read(old)
    if unsettled := [card.name for card in state.serving if card.failed_tests]:
        raise Refused.outright(
            "failed-tests", f"Settle the failed tests first: {', '.join(unsettled)}."
        )
    force = forces.found(
        actor=actor, seat=seat, name=old.name, faction=old.faction, lore=old.lore
    ).row
    forces.edit(actor=actor, force=force, version=None, team=old.team)
    ids = {card.id: uuid4() for card in state.serving}
    with ledger.writing_for(actor, force, Terms(override="Carried over")) as (writer, _):
        writer.write(balance_of(state, force.pk), f"{force} carried over from {old.campaign}")
        for card in state.serving:
            writer.write(
                facts.UnitAdded(
                    id=ids[card.id], force=force.pk, name=card.name, profile=card.profile
                )
            )
            writer.write(card_balance(card, force.pk, ids[card.id]))
        writer.commit()
    for row in old.serving:
        force.cards.filter(pk=ids[row.pk]).update(lore=row.lore)


def balance_of(state: Force, force_id: UUID) -> facts.ForceOpened:
    """The record is left behind, so that the new standings start level."""
    return facts.ForceOpened(
        id=uuid4(),
        force=force_id,
        requisition_points=state.requisition_points,
        supply_limit=state.supply_limit,
        base_supply=state.base_supply,
        counters=state.counters,
    )


def card_balance(card: Card, force_id: UUID, card_id: UUID) -> facts.CardOpened:
    kept = (*facts.TALLIES, "pending_honours", "enhancement", "legendary_veterans", "counters")
    return facts.CardOpened(
        id=uuid4(),
        force=force_id,
        card=card_id,
        honours=tuple(facts.HeldHonour(**asdict(honour)) for honour in card.honours),
        scars=tuple(scar.slug for scar in card.scars),
        **{name: getattr(card, name) for name in kept},
    )
