"""Honours that are won by negotiation, or traded for others."""

from crusade.packs.imperial_agents import operations, threats
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    NotAllowed,
    gain_rp,
    give_honour,
    honours,
    owe_honours,
    take_honour,
    units,
)


def claim_a_prize(force: Force, battle: Battle, ask: Ask, why: str) -> Effects:
    fielded = units.that_progress(filter(battle.fielded, operations.characters(force)))
    able = [card for card in fielded if honours.prizes_for(force, card)]
    label = f"{why}: who gains a Weapon Modification or a Crusade Relic?"
    if card := ask.one_or_none("negotiator", label, able):
        prize = ask.choice("prize", f"What does {card.name} gain?", honours.prizes_for(force, card))
        yield from honours.gain_prize(force, card, ask, prize, why)


def relearn(card: Card, ask: Ask) -> Effects:
    why = "Brotherhood of Veterans"
    trait = card.honour("brotherhood-of-veterans")
    others = [honour for honour in card.losable_honours if honour != trait]
    if not (trait and others):
        raise NotAllowed(f"It is for a unit with {why} and another honour.")
    for honour in ask.some("given-up", "Which does it give up?", others, len(others), least=1):
        yield take_honour(card, honour, why)
        yield owe_honours(card, 1, why)


def barter(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Void Trader"
    if not threats.has_asset(force, "void-trader"):
        raise NotAllowed("No unit has the Void Trader Asset.")
    goods = [honour for honour in card.honours if honour.kind in ("relic", "weapon-modification")]
    sold = ask.one("sold", f"The relic or modification that {card.name} gives up", goods)
    yield take_honour(card, sold, why)
    relics = honours.relics_for(force, card)
    options = {"rp": "1 RP"} | {key: name for key, name in relics.items() if (key,) != sold.slugs}
    chosen = ask.choice("bought", f"What is {sold.name} traded for?", options)
    if chosen == "rp":
        yield gain_rp(1, why)
        return
    yield give_honour(card, honours.with_its_weapon(card, chosen, ask), why)
