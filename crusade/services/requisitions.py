"""Buying a requisition. What each one costs and does is in `crusade.engine.requisitions`.

The fact keeps the price that was paid, so a later change of the rules reprices nothing.
"""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from crusade.engine import eligibility, facts, moments, requisitions, rewards, wargear
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force
from crusade.engine.tables import Requisition as RequisitionRule
from crusade.models import OrderOfBattle, Requisition
from crusade.packs import rework
from crusade.services import prices
from crusade.services.ledger import Writer, card_in, writing_for
from crusade.services.quotes import CardPrices
from warledger import datasheets
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

# The price of an action that takes nothing.
NOTHING = "nothing"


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
    # Such as "+1 RP for Rowdy Yoofs", for each perk that is in the price.
    price_perks: list[str]

    @property
    def is_free(self) -> bool:
        return self.whole_price == NOTHING


def whole_price(rules: Rules, rule: RequisitionRule, rp: int) -> str:
    """A price in words: the RP, and any XP or counters that it takes."""
    reward = rule.reward
    other_costs = rewards.price_in_words(rules, rule.price)
    if reward.xp < 0:
        other_costs.append(f"{-reward.xp} XP")
    if reward.counter_change < 0:
        other_costs.append(f"{-reward.counter_change} {rules.counter_name(reward.counter)}")
    if reward.rp < 0:
        rp += -reward.rp
    if other_costs and not rp:
        return " and ".join(other_costs)
    if rule.is_action and not rp:
        return NOTHING
    return " and ".join([f"{rp} RP", *other_costs])


def offers(force: OrderOfBattle, state: Force) -> list[Offer]:
    """Each requisition and action that its faction can have, for the force or for each unit."""
    fighting = _cards_mid_battle(force)
    all_offers = []
    for kind, rule in state.rules.requisition.items():
        if not eligibility.fits_faction(state, rule.needs):
            continue
        if requisitions.is_for_a_unit(state.rules, kind):
            all_offers += [_offer(state, kind, card, fighting) for card in state.serving]
        else:
            all_offers.append(_offer(state, kind, None, fighting))
    return all_offers


def hindrances_for_all(state: Force, kind: str) -> list[str]:
    """What rules a requisition out, whichever unit it is for."""
    problems = requisitions.hindrances(state, kind, card=None, mid_battle=False)
    return [problem.message for problem in problems]


def offer_of(force: OrderOfBattle, state: Force, kind: str, card_id: UUID | None) -> Offer | None:
    """The one of `offers` that is for this unit, or with no card for the force."""
    rule = state.rules.requisition.get(kind)
    if not (rule and eligibility.fits_faction(state, rule.needs)):
        return None
    card = next((card for card in state.serving if card.id == card_id), None)
    if (card_id and not card) or requisitions.is_for_a_unit(state.rules, kind) != bool(card):
        return None
    return _offer(state, kind, card, _cards_mid_battle(force))


def buy(
    *, actor: Actor, force: OrderOfBattle, purchase: facts.Purchase, options: WriteOptions = COMMIT
) -> WriteResult[Requisition]:
    with writing_for(actor, force, options) as (writer, state):
        fact = stage(writer, force, state, purchase)
        return writer.commit().map(lambda rows: rows.requisitions[fact.id])


def stage(
    writer: Writer, force: OrderOfBattle, state: Force, purchase: facts.Purchase
) -> facts.RequisitionBought:
    """Stage a purchase at today's price. The fold then checks who may have it."""
    unpriced = facts.RequisitionBought(
        id=writer.new_id(facts.RequisitionBought), force=force.pk, purchase=purchase, price=0
    )
    rule = _require_rule(state, unpriced)
    card = card_in(state, unpriced.card) if unpriced.card else None
    is_new = not writer.options.corrects

    if card and isinstance(purchase, facts.RenownedHeroes):
        purchase = purchase.model_copy(update={"in_place_of_honour": card.pending_honours > 0})
    if card and is_new:
        _require_a_change(card, purchase)
    if is_new and (waiting := _step_in_the_way(state, unpriced.requisition)):
        raise Refused.outright("step-open", waiting)
    shortfalls = list(requisitions.shortfalls(state, unpriced.requisition, card))
    if shortfalls and is_new and not writer.options.override:
        raise Refused(shortfalls)

    discount = 0
    if card and not writer.role.is_officer:
        purchase, discount = _without_discount(force.faction, state, card, purchase)
    mid_battle = False
    if is_new and rule.waits_for_the_report:
        mid_battle = _is_mid_battle(card, _cards_mid_battle(force))
    price = requisitions.price(state, rule, card)
    fact = unpriced.model_copy(
        update={"purchase": purchase, "price": price, "mid_battle": mid_battle}
    )
    writer.write(fact, f"{force} {_describe_purchase(state.rules, rule, card, price)}")

    if card and discount:
        card_after = writer.state_after().forces[force.pk].cards[card.id]
        prices.ask_for(writer, force.pk, card_after, max(0, card_after.points - discount))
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


def _offer(state: Force, kind: str, card: Card | None, fighting: set[UUID]) -> Offer:
    rule = state.rules.requisition[kind]
    price = requisitions.price(state, rule, card)
    problems = [
        *requisitions.hindrances(state, kind, card, _is_mid_battle(card, fighting)),
        *requisitions.shortfalls(state, kind, card),
    ]
    hindrances = [problem.message for problem in problems]
    if not hindrances:
        # It runs the purchase's step, so it is asked last.
        objection = _step_in_the_way(state, kind) or rework.objection_to(state, kind, card)
        hindrances = [objection] if objection else []
    shares = requisitions.price_perks(state, rule, card)
    return Offer(
        rule=rule,
        kind=kind,
        card=card,
        price=price,
        hindrances=hindrances,
        affordable=price <= state.requisition_points,
        whole_price=whole_price(state.rules, rule, price),
        price_perks=[f"{share.amount:+} RP for {share.source}" for share in shares],
    )


def _step_in_the_way(state: Force, kind: str) -> str:
    """A purchase's own step could not be checked while it waited for another."""
    step = moments.blocking_step(state)
    if step and rework.has_a_step(state.rules, kind):
        return f"Finish “{step.title}” first."
    return ""


def _require_rule(state: Force, fact: facts.RequisitionBought) -> RequisitionRule:
    rule = state.rules.requisition.get(fact.requisition)
    if rule is None:
        message = f"The requisitions are {', '.join(state.rules.requisition)}."
        raise Refused.outright("unknown-requisition", message)
    if requisitions.is_for_a_unit(state.rules, fact.requisition) and fact.card is None:
        raise Refused.outright("card-needed", f"{rule.name} is bought for a unit.")
    return rule


def _require_a_change(card: Card, purchase: facts.Purchase) -> None:
    if isinstance(purchase, facts.RearmAndResupply) and not requisitions.rearms(card, purchase):
        message = f"{card.name} already has that loadout. Changing only its price needs no RP."
        raise Refused.outright("nothing-to-rearm", message)


class _AtFullPoints(NamedTuple):
    purchase: facts.Purchase
    # How many points less the player asked for.
    discount: int = 0


def _without_discount(
    faction: str, state: Force, card: Card, purchase: facts.Purchase
) -> _AtFullPoints:
    """A player buys at the datasheet's points. A lower figure waits for the officer."""
    match purchase:
        case facts.RearmAndResupply() | facts.FreshRecruits():
            card_prices = CardPrices.of(faction, state, card)
            profile = wargear.after_purchase(card.profile, purchase)
            if card_prices.needs_officer(profile):
                due = card_prices.by_the_rules(profile)
                at_full_points = purchase.model_copy(update={"points": due})
                return _AtFullPoints(at_full_points, due - purchase.points)
        case facts.RenownedHeroes(enhancement=asked) if card.has_fought:
            due = prices.enhancement_price(faction, asked)
            if due > asked.points:
                listed = asked.model_copy(update={"points": due})
                with_listed = purchase.model_copy(update={"enhancement": listed})
                return _AtFullPoints(with_listed, due - asked.points)
    return _AtFullPoints(purchase)


def _cards_mid_battle(force: OrderOfBattle) -> set[UUID]:
    """The cards in a battle that has begun, and that this force has not reported."""
    sides = force.sides.filter(reported=False, void=False, battle__void=False)
    card_ids: set[UUID] = set()
    for side in sides.select_related("battle"):
        plan = side.muster
        if plan and (plan.orders or side.battle.recorded):
            card_ids.update(unit.card for unit in plan.units)
    return card_ids


def _is_mid_battle(card: Card | None, fighting: set[UUID]) -> bool:
    """With no card, it is asked of the force, which is in a battle if any of its units is."""
    return card.id in fighting if card else bool(fighting)


def _describe_purchase(rules: Rules, rule: RequisitionRule, card: Card | None, rp: int) -> str:
    """What follows the force's name in the log, such as "bought Fresh Recruits for Boyz (1 RP)"."""
    verb = "chose" if rule.is_action else "bought"
    for_whom = f" for {card.name}" if card else ""
    price = whole_price(rules, rule, rp)
    paid = "" if price == NOTHING else f" ({price})"
    return f"{verb} {rule.name}{for_whom}{paid}"
