"""Plots and Schemes: the Warlord's test after a battle, and the politics that follow."""

from crusade.packs.thousand_sons import cults, insights
from crusade.packs.thousand_sons.cults import ARCANA, CULT, LORE
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    NotAllowed,
    Perk,
    casualties,
    grant_perk,
    mark,
    remind,
)

PLOTS = "Plots and Schemes"
DEARER_RITUALS = Perk(number="price", only="diabolic-ritual", by=1, battles=1)
# The test is 1 harder for each of these that the number of Cults reaches.
RIVAL_CULTS = (2, 4, 7)


def take_test(force: Force, battle: Battle, ask: Ask) -> Effects:
    warlord = force.cards.get(battle.warlord_id) if battle.warlord_id else None
    if warlord is None:
        yield remind(f"No {PLOTS} test, since the army had no Warlord")
        return
    needed = casualties.leadership_needed(force, warlord, ask, battle.new_scars(warlord))
    needed -= _modifier(battle, warlord)
    favourite = _pick_favourite(battle, warlord, ask)
    label = f"{PLOTS} test, passed on {needed}+"
    roll = ask.roll("plots", label, "2D6")
    if roll < needed and _may_reroll(battle, warlord):
        roll = ask.roll("plots-again", f"{label}, re-rolled for Malefic Sigils", "2D6")
    if roll < needed:
        yield grant_perk(DEARER_RITUALS, f"Failed the {PLOTS} test")
        return

    if favourite is warlord:
        yield LORE.add(warlord, 1, PLOTS)
        yield ARCANA.add(warlord, 1, PLOTS)
    elif favourite:
        yield from cults.gain_either(favourite, ask, PLOTS)
    if warlord.holds("aspiring-magister"):
        yield LORE.add(warlord, 1, "Aspiring Magister")


def _modifier(battle: Battle, warlord: Card) -> int:
    """Units that the battle has cost the force still count."""
    fielded = [CULT.of(card) for card in battle.every_unit if CULT.is_set(card)]
    rivalry = sum(len(set(fielded)) >= count for count in RIVAL_CULTS)
    has_an_ally = fielded.count(CULT.of(warlord)) > 1
    return has_an_ally + battle.won - rivalry


def _pick_favourite(battle: Battle, warlord: Card, ask: Ask) -> Card | None:
    """Who gains by a pass. It is asked first, so that it shares a page with the dice."""
    sorcerers = cults.sorcerers_in(battle)
    if warlord not in sorcerers:
        label = f"{PLOTS}: who gains 1 point on a pass?"
        return ask.one("favourite", label, sorcerers) if sorcerers else None
    others = [card for card in sorcerers if card is not warlord]
    label = f"{PLOTS}: who gains 1 point on a pass? With none, {warlord.name} gains 1 of each"
    return ask.one_or_none("favourite", label, others) or warlord


def _may_reroll(battle: Battle, warlord: Card) -> bool:
    return battle.agenda_xp("malefic-sigils", warlord) >= 2


def play_politics(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Ruthless Politicking"
    blooded = force.rules.rank["blooded"].xp
    sorcerers = filter(cults.is_sorcerer, battle.every_unit)
    rivals = [card for card in sorcerers if card.xp - battle.xp(card) >= blooded]
    schemers = [card for card in rivals if _can_scheme(battle, card)]
    puppets = [card for card in rivals if not battle.survived(card)]
    if not (schemers and puppets):
        raise NotAllowed(
            "It needs a Blooded CHARACTER that was destroyed, and one that survived and can be "
            "Marked for Greatness."
        )
    schemer = ask.one("schemer", "Who is the Schemer?", schemers)
    puppet = ask.one("puppet", "Who is the Puppet?", puppets)
    yield mark(schemer, why)
    yield from cults.gain_either(schemer, ask, why)
    if schemer.holds("ardent-scholar"):
        yield from insights.study(schemer, ask)
    if not (puppet.removed or battle.failed_test(puppet)):
        yield from casualties.fail_test(force, puppet, ask, why)


def _can_scheme(battle: Battle, card: Card) -> bool:
    return battle.can_mark(card) and battle.survived(card) and not card.removed
