from dataclasses import dataclass
from uuid import UUID

from crusade.engine import facts, requisitions
from crusade.engine.state import Card, Force
from crusade.engine.tables import Requisition as RequisitionRule
from crusade.models import OrderOfBattle, Requisition
from crusade.services.ledger import Writer, card_in, writing_for
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.facts import Refused
from warledger.rosters import datasheets


@dataclass(frozen=True)
class Offer:
    """A requisition's price for a force or one of its units, and what stands in its way."""

    rule: RequisitionRule
    kind: str
    card: Card | None
    price: int
    hindrances: list[str]
    affordable: bool


def offers(force: OrderOfBattle, state: Force) -> list[Offer]:
    fighting, found = _mid_battle(force), []
    for kind, rule in state.rules.requisition.items():
        buyers: list[Card | None] = (
            [*state.serving] if requisitions.is_for_a_unit(state.rules, kind) else [None]
        )
        for card in buyers:
            price = requisitions.price(state, rule, card)
            problems = requisitions.hindrances(
                state, kind, card, card.id in fighting if card else bool(fighting)
            )
            hindrances = [problem.message for problem in problems]
            found.append(
                Offer(rule, kind, card, price, hindrances, price <= state.requisition_points)
            )
    return found


def buy(
    *, actor: Actor, force: OrderOfBattle, purchase: facts.Purchase, terms: Terms = COMMIT
) -> Outcome[Requisition]:
    with writing_for(actor, force, terms) as (writer, state):
        fact = stage(writer, force, state, purchase)
        return writer.commit().of(lambda books: books.requisitions[fact.id])


def stage(
    writer: Writer, force: OrderOfBattle, state: Force, purchase: facts.Purchase
) -> facts.RequisitionBought:
    fact = facts.RequisitionBought(
        id=writer.new_id(facts.RequisitionBought), force=force.pk, purchase=purchase, price=0
    )
    if (rule := state.rules.requisition.get(fact.requisition)) is None:
        raise Refused.outright(
            "unknown-requisition", f"The requisitions are {', '.join(state.rules.requisition)}."
        )
    if requisitions.is_for_a_unit(state.rules, fact.requisition) and fact.card is None:
        raise Refused.outright("card-needed", f"{rule.name} is bought for a unit.")
    card = card_in(state, fact.card) if fact.card else None
    if card and isinstance(purchase, facts.RenownedHeroes):
        purchase = purchase.model_copy(update={"in_place_of_honour": card.pending_honours > 0})
    fighting = _mid_battle(force) if rule.between_battles and not writer.terms.corrects else set()
    fact = fact.model_copy(
        update={
            "purchase": purchase,
            "price": requisitions.price(state, rule, card),
            "mid_battle": card.id in fighting if card else bool(fighting),
        }
    )
    for_whom = f" for {card.name}" if card else ""
    writer.write(fact, f"{force} bought {rule.name}{for_whom} ({fact.price} RP)")
    return fact


def enhancement_for(
    force: OrderOfBattle,
    name: str,
    points: int | None = None,
    upgrade: bool = False,
    replaces_weapon: str = "",
) -> facts.Enhancement:
    """An Enhancement at the points given, or else at its list price."""
    listed = datasheets.find_enhancement(name, force.faction)
    if points is None and listed:
        points = listed.points
    if points is None:
        raise Refused.outright("points-needed", f"Give the points for {name}.")
    upgrade = upgrade or bool(listed and listed.upgrade)
    return facts.Enhancement(
        name=name, points=points, upgrade=upgrade, replaces_weapon=replaces_weapon
    )


def points_at(force: OrderOfBattle, card: Card, models: int) -> int:
    """What a unit would cost at another size: its own price, plus the datasheet's difference."""
    sheet = datasheets.find(card.profile.datasheet, force.faction)
    now, then = (
        sheet.points_for(size) if sheet else None for size in (card.profile.models, models)
    )
    if now is None or then is None:
        message = f"Give the points for {models} models: no datasheet prices that size."
        raise Refused.outright("points-needed", message)
    return max(0, card.points + then - now)


def _mid_battle(force: OrderOfBattle) -> set[UUID]:
    """The cards in a battle that has begun and that this force has not reported."""
    sides = force.sides.filter(reported=False, void=False, battle__void=False)
    return {
        unit.card
        for side in sides.select_related("battle")
        if (plan := side.muster) and (plan.orders or side.battle.recorded)
        for unit in plan.units
    }
