"""Requisitions: what they cost, who may have them and what they do.

Any requisition pays its price and grants its `reward`. Those of `facts.CardPurchase` do more, in
`_own_hindrances` and `_apply`.
"""

from collections.abc import Iterator
from math import ceil
from typing import assert_never

from crusade.engine import eligibility, facts, honours, perks, picks, rewards, trackers, wargear
from crusade.engine.order_of_battle import spend_rp, within_supply
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Total
from crusade.engine.tables import Requisition
from warledger.core.facts import Problem, Severity
from warledger.core.names import name_key


def is_for_a_unit(rules: Rules, kind: str) -> bool:
    requisition = rules.requisition[kind]
    if kind in facts.CARD_PURCHASES or requisition.grows_with == "honours":
        return True
    if requisition.on == "unit":
        return True
    return rewards.needs_a_unit(rules, requisition.reward)


def price(force: Force, requisition: Requisition, card: Card | None) -> int:
    return _list_price(force, requisition, card) + sum(
        share.amount for share in price_perks(force, requisition, card)
    )


def price_perks(force: Force, requisition: Requisition, card: Card | None) -> list[perks.Share]:
    """No perk changes the price of an action."""
    if requisition.is_action:
        return []
    list_price = _list_price(force, requisition, card)
    return perks.shares(force, "price", list_price, [card] if card else [], requisition.id)


def _list_price(force: Force, requisition: Requisition, card: Card | None) -> int:
    count = 0
    if requisition.grows_with == "enhancements":
        count = sum(other.enhancement is not None for other in force.serving)
    elif requisition.grows_with == "honours" and card:
        count = len(card.honours)
    rp = requisition.rp + ceil(count / requisition.step)
    return rp if requisition.most_rp is None else min(rp, requisition.most_rp)


def in_place_of_honour(force: Force, card: Card) -> list[Requisition]:
    """Those of its packs on which a unit can spend an honour that it has to choose."""
    offered = (entry for entry in force.rules.requisition.values() if entry.in_place_of_honour)
    return [entry for entry in offered if eligibility.allows(force, entry.needs, card)]


def founding_hero_open(force: Force) -> bool:
    """Whether the one Enhancement allowed before the first battle is still to be had."""
    if force.results or force.founding_hero_closed:
        return False
    return not any(
        isinstance(bought.purchase, facts.RenownedHeroes) and not bought.purchase.in_place_of_honour
        for bought, _ in force.requisitions
    )


def hindrances(force: Force, kind: str, card: Card | None, mid_battle: bool) -> Iterator[Problem]:
    """What rules a requisition out, whatever the details of the purchase."""
    requisition = force.rules.requisition[kind]
    reward = requisition.reward
    if mid_battle and requisition.waits_for_the_report:
        buyer = card.name if card else "The force"
        yield Problem("mid-battle", f"{buyer} is in a battle that is not reported yet.")
    if counter := force.rules.counter.get(reward.counter):
        holder = trackers.holder_of(force, card, counter)
        if holder and holder.counters.get(counter.id, 0) + reward.counter_change < 0:
            yield Problem("counter-too-low", f"It takes {-reward.counter_change} {counter.name}.")
    if lacking := eligibility.why_not(force, requisition.needs, card):
        yield Problem("not-eligible", f"{requisition.name} needs {lacking}.")
    yield from _timing_hindrances(force, requisition)
    yield from rewards.price_problems(force, card, requisition.price)
    if card is None:
        return
    if (reward.xp or reward.free_honours) and not card.progresses:
        yield Problem("outside-progression", f"{card.name} gains no XP and no honours.")
    yield from _own_hindrances(force, kind, card)


def bought_since_battle(force: Force, requisition_id: str, card: Card | None = None) -> int:
    """How many times the force has bought it since its last battle, in all or for one unit."""
    start = force.last_battle.purchases_before if force.last_battle else 0
    purchases = [bought for bought, _ in force.requisitions[start:]]
    if card:
        purchases = [bought for bought in purchases if bought.card == card.id]
    return sum(bought.requisition == requisition_id for bought in purchases)


def _timing_hindrances(force: Force, requisition: Requisition) -> Iterator[Problem]:
    result = force.last_battle.result if force.last_battle else None
    if requisition.after == "battle" and result is None:
        yield Problem("wrong-time", f"{requisition.name} is bought after a battle.")
    if requisition.after == "win" and result != "win":
        yield Problem("wrong-time", f"{requisition.name} is bought after a victory.")
    if requisition.once_a_battle and bought_since_battle(force, requisition.id):
        yield Problem("wrong-time", f"{requisition.name} is bought once between two battles.")


def _own_hindrances(force: Force, kind: str, card: Card) -> Iterator[Problem]:
    match kind:
        case "renowned-heroes":
            yield from _hero_hindrances(force, card)
        case "legendary-veterans":
            if card.xp_cap is None:
                yield Problem("not-capped", f"{card.name} has no XP cap to lift.")
            elif card.xp < card.xp_cap:
                yield Problem("below-xp-cap", f"{card.name} needs {card.xp_cap} XP.")
        case "repair-and-recuperate":
            if not card.scars:
                message = f"{card.name} has no Battle Scar."
                yield Problem("no-such-scar", message, Severity.IMPOSSIBLE)
            elif all(scar.permanent for scar in card.scars):
                yield Problem("permanent-scar", f"{card.name} has no scar that can be removed.")
        case "fresh-recruits":
            most = card.profile.max_models
            if most and card.profile.models >= most:
                yield Problem("unit-size", f"{card.name} is at its datasheet’s largest size.")


def _hero_hindrances(force: Force, card: Card) -> Iterator[Problem]:
    if card.has("EPIC HERO"):
        yield Problem("epic-hero", "An EPIC HERO cannot take an Enhancement.")
    if card.enhancement:
        yield Problem("has-enhancement", f"{card.name} already has an Enhancement.")
    if scar := card.barred_by("enhancement"):
        message = f"{card.name} has {scar.name}, so it cannot take an Enhancement."
        yield Problem("scar-bars-enhancement", message)
    is_founding_hero = card.has("CHARACTER") and founding_hero_open(force)
    if not (card.pending_honours or is_founding_hero or _enhancements_owed(force, card)):
        yield Problem(
            "no-honour-owed",
            f"{card.name} has no unspent Battle Honour to swap for an Enhancement.",
        )


def _enhancements_owed(force: Force, card: Card) -> list[perks.Share]:
    return perks.shares(force, "enhancements-owed", 0, [card])


def shortfalls(force: Force, kind: str, card: Card | None) -> Iterator[Problem]:
    """What a new purchase could not pay in full. The fold does not check stored ones."""
    requisition = force.rules.requisition[kind]
    reward = requisition.reward
    if card and card.progresses and card.xp + reward.xp < 0:
        yield Problem("not-enough-xp", f"It takes {-reward.xp} XP, and {card.name} has {card.xp}.")
    held = force.requisition_points
    due = price(force, requisition, card) - min(0, reward.rp)
    undisputed = max(0, held - force.rp_in_question)
    if reward.rp < 0 and due > held:
        yield Problem("not-enough-rp", f"It takes {due} RP in all, and the force has {held}.")
    elif undisputed < due <= held:
        message = f"Until the officer approves your import, you can spend only {undisputed} RP."
        yield Problem("record-waits", message)


def buy(force: Force, fact: facts.RequisitionBought) -> None:
    requisition = force.rules.requisition.get(fact.requisition)
    card = force.check_card(fact.card) if fact.card else None
    if requisition is None:
        message = f"No requisition is called “{fact.requisition}”."
        force.add_problem("unknown-requisition", message, Severity.IMPOSSIBLE)
        spend_rp(force, fact.price, fact.requisition)
    elif card or not fact.card:
        force.add_problems(hindrances(force, fact.requisition, card, fact.mid_battle))
        _pay(force, fact, card)
        rewards.grant(force, card, requisition.reward, requisition.name)
        if requisition.reward.supply:
            _add_supply_perks(force, requisition)
        force.reach("purchase", card, requisition.id)
        if card:
            with within_supply(force, requisition.name):
                _apply(force, card, fact.purchase)
    force.requisitions.append((fact, requisition.name if requisition else fact.requisition))


def _pay(force: Force, fact: facts.RequisitionBought, card: Card | None) -> None:
    requisition = force.rules.requisition[fact.requisition]
    purpose = f"{requisition.name} for {card.name}" if card else requisition.name
    due = price(force, requisition, card)
    if due != fact.price:
        message = f"{purpose} was bought for {fact.price} RP and would now cost {due}."
        force.add_problem("price-differs", message, Severity.FLAG)
    used = price_perks(force, requisition, card)
    perks.use(force, used)
    if used:
        purpose += f", with {' and '.join(share.source for share in used)}"
    if fact.price == 0 and (used or requisition.is_action):
        force.note(None, purpose)
    spend_rp(force, fact.price, purpose)
    rewards.pay_price(force, card, requisition.price, purpose)


def _add_supply_perks(force: Force, requisition: Requisition) -> None:
    shares = perks.shares(force, "supply", requisition.reward.supply, only=requisition.id)
    perks.use(force, shares)
    for share in shares:
        force.post(None, Total.SUPPLY_LIMIT, share.amount, share.source)


def _apply(force: Force, card: Card, purchase: facts.Purchase) -> None:
    match purchase:
        case facts.RenownedHeroes():
            _renowned_heroes(force, card, purchase)
        case facts.LegendaryVeterans():
            card.legendary_veterans = True
            force.note(card, "Became Legendary Veterans")
        case facts.RearmAndResupply():
            _rearm(force, card, purchase)
        case facts.RepairAndRecuperate():
            _repair(force, card, purchase.scar)
        case facts.FreshRecruits():
            _recruit(force, card, purchase)
        case facts.IncreaseSupplyLimit() | facts.HousePurchase():
            pass  # The reward is all that these do.
        case _:
            assert_never(purchase)


def _renowned_heroes(force: Force, card: Card, purchase: facts.RenownedHeroes) -> None:
    enhancement = purchase.enhancement
    if not (card.has("CHARACTER") or enhancement.upgrade):
        force.add_problem("enhancement-needs-character", f"{enhancement.name} is for a CHARACTER.")
    if owed := _enhancements_owed(force, card):
        perks.use(force, owed)
    elif purchase.in_place_of_honour:
        card.honours_claimed += 1
    honours.lose_with_weapons(force, card, [enhancement.replaces_weapon])
    replaced_points = card.enhancement.points if card.enhancement else 0
    with force.changing(card, f"Enhancement: {enhancement.name}"):
        card.enhancement = enhancement
        card.change_profile(points=max(0, card.points - replaced_points) + enhancement.points)


def rearms(card: Card, purchase: facts.RearmAndResupply) -> bool:
    """Whether the purchase changes anything that the unit carries."""

    def carried(holder: facts.Profile | facts.RearmAndResupply) -> list[list[str]]:
        return [sorted(map(name_key, things)) for things in (holder.weapons, holder.wargear)]

    counts = card.profile.weapon_counts
    if purchase.weapon_counts and purchase.weapon_counts != counts:
        return True
    return carried(purchase) != carried(card.profile)


def _rearm(force: Force, card: Card, purchase: facts.RearmAndResupply) -> None:
    replaced = [
        weapon
        for weapon in card.profile.weapons
        if not any(picks.same_weapon(weapon, carried) for carried in purchase.weapons)
    ]
    honours.lose_with_weapons(force, card, replaced)
    with force.changing(card, "Rearmed and resupplied"):
        card.profile = wargear.after_purchase(card.profile, purchase)
    card.below_datasheet = 0


def _repair(force: Force, card: Card, scar_id: str) -> None:
    if scar := next((scar for scar in card.scars if scar.id == scar_id), None):
        if scar.permanent:
            force.add_problem("permanent-scar", f"{scar.name} can never be removed.")
        with force.changing(card, f"Recovered from {scar.name}"):
            card.scars.remove(scar)
    elif card.scars:
        message = f"{card.name} has only {', '.join(scar.name for scar in card.scars)}."
        force.add_problem("no-such-scar", message, Severity.IMPOSSIBLE)


def _recruit(force: Force, card: Card, purchase: facts.FreshRecruits) -> None:
    models = card.profile.models
    most = card.profile.max_models
    if purchase.models <= models:
        force.add_problem(
            "unit-size", f"Fresh Recruits must take {card.name} past {models} models."
        )
    elif most and models < most < purchase.models:
        force.add_problem("unit-size", f"The datasheet allows {card.name} {most} models at most.")
    with force.changing(card, f"Fresh Recruits: now {purchase.models} models"):
        card.profile = wargear.after_purchase(card.profile, purchase)
    card.below_datasheet = 0
