"""Favoured Rewards and Forsaken Punishments: those that are settled after a battle."""

from crusade.engine import facts, out_of_action
from crusade.packs.chaos_space_marines.warband import (
    BOONS,
    CHAMPION,
    DARK_DESTINY,
    DARK_GOD,
    DESTINED_LEADERSHIP,
    FORSAKEN_LEVELS,
    PERSONAL,
    WARFLEET,
    characters,
)
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    casualties,
    gain_rp,
    gain_xp,
    give_honour,
    honours,
    owe_honours,
    purchases,
    units,
)

RAIDED = Flag("unrivalled-raiders-honour")

MOST_DARK_DESTINIES = 3
FATE = "fate-worse-than-death"


def settle(force: Force, battle: Battle, ask: Ask) -> Effects:
    if DARK_GOD.of(force) - battle.change_in(DARK_GOD.id) in FORSAKEN_LEVELS:
        yield from _anger_of_the_gods(battle, ask)
    if PERSONAL.is_favoured(force):
        yield from _dark_destiny(force, battle, ask)
    if DARK_GOD.is_favoured(force):
        yield from _boon_of_power(force, battle, ask)
    if WARFLEET.is_favoured(force):
        yield from _unrivalled_raiders(force, battle, ask)
    if PERSONAL.is_forsaken(force) and battle.lost:
        yield from _circling_rivals(force, ask)
    if WARFLEET.is_forsaken(force):
        yield from _dwindling_supplies(ask)


def chooses_spawndom(force: Force, card: Card, ask: Ask) -> bool:
    """Whether a failed test would cost the force this unit, and its player pays to keep it."""
    costs = out_of_action.possible_costs(force, card)
    if costs.scars or costs.honours or not card.has("HERETIC ASTARTES"):
        return False
    return purchases.is_taken(force, ask, FATE, card)


def suffer_a_worse_fate(force: Force, card: Card, ask: Ask) -> Effects:
    yield purchases.pay(force, FATE)
    yield from BOONS.spawndom(force, card, ask)


def _anger_of_the_gods(battle: Battle, ask: Ask) -> Effects:
    for card in battle.killers:
        if card.has("HERETIC ASTARTES"):
            label = f"Phases in which {card.name} made a Dark Pact and destroyed a unit"
            phases = ask.number("pact-kills", label, battle.report(card).kills, about=card)
            yield gain_xp(card, phases, "Anger of the Gods")


def _dark_destiny(force: Force, battle: Battle, ask: Ask) -> Effects:
    champion = CHAMPION.of(force)
    if not (champion and battle.report(champion).kills):
        return
    has_room = DARK_DESTINY.of(champion) < MOST_DARK_DESTINIES
    if has_room and ask.roll("dark-destiny", "Dark Destiny, on a 6") == 6:
        yield DARK_DESTINY.add(champion, 1, "Dark Destiny")
        yield owe_honours(champion, 1, "Dark Destiny")
        if not champion.holds(DESTINED_LEADERSHIP):
            pick = facts.AwardChoice(award=DESTINED_LEADERSHIP)
            yield give_honour(champion, pick, "Dark Destiny")


def _boon_of_power(force: Force, battle: Battle, ask: Ask) -> Effects:
    able = [card for card in battle.killers if BOONS.can_gain(card) and _may_have_a_boon(card)]
    label = "Boon of Power: which CHARACTER, or unit with a Unit Champion, rolls?"
    card = ask.one_or_none("boon-of-power-unit", label, able)
    if card and ask.roll("boon-of-power", "Boon of Power, on a 6") == 6:
        yield from BOONS.roll(force, card, ask, "Boon of Power")


def _may_have_a_boon(card: Card) -> bool:
    """No card says whether it has a Unit Champion, so any that might is offered."""
    is_led = card.has("CHARACTER") or not card.has("VEHICLE", "MONSTER", "BEAST")
    return card.has("HERETIC ASTARTES") and is_led


def _unrivalled_raiders(force: Force, battle: Battle, ask: Ask) -> Effects:
    others = [card for card in battle.killers if not CHAMPION.is_held_by(card, force)]
    able = [card for card in others if not RAIDED.is_set(card)]
    card = ask.one_or_none("raiders-unit", "Unrivalled Raiders: which unit rolls?", able)
    if card and ask.roll("unrivalled-raiders", "Unrivalled Raiders, on a 6") == 6:
        why = "Unrivalled Raiders"
        yield RAIDED.set(card, why)
        yield from honours.gain_trait_or_modification(force, card, ask, why, by_choice=True)


def _circling_rivals(force: Force, ask: Ask) -> Effects:
    champion = CHAMPION.of(force)
    rivals = [card for card in characters(force) if card is not champion]
    if not (champion and rivals) or ask.roll("circling-rivals", "Circling Rivals, on a 1") > 1:
        return
    rival = ask.one("rival", f"Who challenges {champion.name}?", rivals)
    winner, loser = units.roll_off(ask, "Circling Rivals", [champion, rival])
    yield gain_xp(winner, 3, "Circling Rivals")
    if chooses_spawndom(force, loser, ask):
        yield from suffer_a_worse_fate(force, loser, ask)
    else:
        yield from casualties.fail_test(force, loser, ask, "Circling Rivals")


def _dwindling_supplies(ask: Ask) -> Effects:
    roll = ask.roll("dwindling-supplies", "Dwindling Supplies")
    if roll == 1:
        yield gain_rp(-ask.roll("rp-lost", "RP lost", "D3"), "Dwindling Supplies")
    elif roll == 6:
        yield gain_rp(1, "Dwindling Supplies")
