from dataclasses import dataclass
from uuid import UUID

from crusade.engine import facts, requisitions
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force
from crusade.engine.tables import Requisition as RequisitionRule
from crusade.models import OrderOfBattle, Requisition
from crusade.services import prices
from crusade.services.ledger import Writer, card_in, writing_for
from warledger import datasheets
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult


@dataclass(frozen=True)
class Offer:
    """A requisition's price for a force or one of its units, and what stands in its way."""

    rule: RequisitionRule
    kind: str
    card: Card | None
    price: int
    hindrances: list[str]
    affordable: bool
    whole_price: str


def whole_price(rules: Rules, rule: RequisitionRule, rp: int) -> str:
    """The RP, with whatever else a house requisition takes."""
    reward = rule.reward
    taken = [(-reward.xp, "XP"), (-reward.counter_change, rules.counter_name(reward.counter))]
    others = [f"{amount} {what}" for amount, what in taken if amount > 0]
    rp -= min(0, reward.rp)
    return " and ".join([f"{rp} RP", *others] if rp or not others else others)


def offers(force: OrderOfBattle, state: Force) -> list[Offer]:
    fighting, found = mid_battle(force), []
    for kind, rule in state.rules.requisition.items():
        buyers: list[Card | None] = (
            [*state.serving] if requisitions.is_for_a_unit(state.rules, kind) else [None]
        )
        for card in buyers:
            price = requisitions.price(state, rule, card)
            is_fighting = card.id in fighting if card else bool(fighting)
            problems = [
                *requisitions.hindrances(state, kind, card, is_fighting),
                *requisitions.shortfalls(state, kind, card),
            ]
            hindrances = [problem.message for problem in problems]
            found.append(
                Offer(
                    rule,
                    kind,
                    card,
                    price,
                    hindrances,
                    price <= state.requisition_points,
                    whole_price(state.rules, rule, price),
                )
            )
    return found


def buy(
    *, actor: Actor, force: OrderOfBattle, purchase: facts.Purchase, options: WriteOptions = COMMIT
) -> WriteResult[Requisition]:
    with writing_for(actor, force, options) as (writer, state):
        fact = stage(writer, force, state, purchase)
        return writer.commit().map(lambda books: books.requisitions[fact.id])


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
    if card and not writer.options.corrects:
        _require_a_change(card, purchase)
    unpaid = list(requisitions.shortfalls(state, fact.requisition, card))
    if unpaid and not (writer.options.corrects or writer.options.override):
        raise Refused(unpaid)
    discount = 0
    if card and not writer.role.is_officer:
        purchase, discount = _at_the_rules_price(force.faction, card, purchase)
    fighting = mid_battle(force) if rule.between_battles and not writer.options.corrects else set()
    fact = fact.model_copy(
        update={
            "purchase": purchase,
            "price": requisitions.price(state, rule, card),
            "mid_battle": card.id in fighting if card else bool(fighting),
        }
    )
    for_whom = f" for {card.name}" if card else ""
    writer.write(fact, f"{force} bought {rule.name}{for_whom} ({fact.price} RP)")
    if card and discount:
        bought = writer.state_after().forces[force.pk].cards[card.id]
        prices.ask_for(writer, force.pk, bought, max(0, bought.points - discount))
    return fact


def _require_a_change(card: Card, purchase: facts.Purchase) -> None:
    if isinstance(purchase, facts.RearmAndResupply) and not requisitions.rearms(card, purchase):
        message = f"{card.name} has those weapons and that wargear already. A new price is free."
        raise Refused.outright("nothing-to-rearm", message)


def _at_the_rules_price(
    faction: str, card: Card, purchase: facts.Purchase
) -> tuple[facts.Purchase, int]:
    """A player's purchase as it is made, and the points off it that wait for the officer."""
    match purchase:
        case facts.RearmAndResupply() | facts.FreshRecruits():
            models = purchase.models if isinstance(purchase, facts.FreshRecruits) else None
            if prices.needs_officer(faction, card, purchase.points, models):
                due = prices.by_the_rules(faction, card, models)
                return purchase.model_copy(update={"points": due}), due - purchase.points
        case facts.RenownedHeroes(enhancement=asked) if card.has_fought:
            if (due := prices.enhancement_price(faction, asked)) > asked.points:
                listed = asked.model_copy(update={"points": due})
                return purchase.model_copy(update={"enhancement": listed}), due - asked.points
    return purchase, 0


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
    if None in (
        prices.datasheet_price(force.faction, card),
        prices.datasheet_price(force.faction, card, models),
    ):
        message = f"Give the points for {models} models: no datasheet prices that size."
        raise Refused.outright("points-needed", message)
    return prices.by_the_rules(force.faction, card, models)


def mid_battle(force: OrderOfBattle) -> set[UUID]:
    """The cards in a battle that has begun and that this force has not reported."""
    sides = force.sides.filter(reported=False, void=False, battle__void=False)
    return {
        unit.card
        for side in sides.select_related("battle")
        if (plan := side.muster) and (plan.orders or side.battle.recorded)
        for unit in plan.units
    }
