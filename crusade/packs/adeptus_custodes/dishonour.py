"""Dishonour, whose first battle is the one that has just been paid for."""

from crusade.engine import out_of_action
from crusade.engine.state import Total
from crusade.engine.tables import Scar
from crusade.packs.adeptus_custodes.imperatives import REWARD
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    Number,
    casualties,
    gain_rp,
    gain_xp,
    give_scar,
    units,
)

DAMAGE_LIMITATION = Number("damage-limitation")
PETITION = Number("petition-the-tower-of-hegemon")

SCARS = ("disgraced", "mark-of-shame")
NAMES = {
    "command-in-question": "Command in Question",
    "damage-limitation": "Damage Limitation",
    "petition": "Petition the Tower of Hegemon",
}


def take(battle: Battle, unfinished: int, ask: Ask) -> Effects:
    force = battle.force
    captains = units.that_progress(units.having(force, "SHIELD-CAPTAIN"))
    options = dict(NAMES)
    if not captains:
        del options["command-in-question"]
    chosen = ask.choice("dishonour", "Which Dishonour does the force take?", options)
    why = NAMES[chosen]
    later_battles = unfinished - 1
    match chosen:
        case "command-in-question":
            captain = ask.one("captain", f"{why}: which SHIELD-CAPTAIN?", captains)
            for scar_id in SCARS:
                yield from _scar(force, captain, scar_id, ask)
        case "damage-limitation":
            yield from _halve_xp(battle)
            yield DAMAGE_LIMITATION.set(force, max(later_battles, DAMAGE_LIMITATION.of(force)), why)
        case "petition":
            yield gain_rp(-force.requisition_points, why)
            yield PETITION.set(force, max(later_battles, PETITION.of(force)), why)


def _scar(force: Force, captain: Card, scar_id: str, ask: Ask) -> Effects:
    """With no room for it, the captain takes a Devastating Blow."""
    why = NAMES["command-in-question"]
    if captain.removed or captain.holds(scar_id):
        return
    if out_of_action.possible_costs(force, captain).scars:
        yield give_scar(captain, scar_id, why)
    else:
        yield from casualties.take_blow(captain, ask, why)


def gave(battle: Battle, card: Card, scar: Scar) -> bool:
    """Whether a Dishonour has given the unit this scar since the battle."""
    text = f"{out_of_action.SCAR_GAINED}{scar.name} ({NAMES['command-in-question']})"
    return any(line.card == card.id and line.text == text for line in battle.lines_since)


def serve(battle: Battle) -> Effects:
    """One more battle of those that are running."""
    force = battle.force
    if DAMAGE_LIMITATION.of(force):
        yield from _halve_xp(battle)
        yield DAMAGE_LIMITATION.add(force, -1, "Fought a battle")
    if PETITION.of(force):
        lines = battle.lines_since
        gained = sum(line.amount for line in lines if line.total is Total.REQUISITION_POINTS)
        yield gain_rp(-max(0, gained), NAMES["petition"])
        yield PETITION.add(force, -1, "Fought a battle")


def _halve_xp(battle: Battle) -> Effects:
    why = NAMES["damage-limitation"]
    for card in battle.army:
        if not battle.xp(card, why):
            yield gain_xp(card, -_excess_xp(battle, card), why)


def _excess_xp(battle: Battle, card: Card) -> int:
    """The half is of what it earned, of which its XP cap may already have taken some."""
    for_reward = battle.xp(card, REWARD) + battle.xp(card, f"Marked for Greatness ({REWARD})")
    gained = battle.xp(card) - for_reward
    earned = gained - battle.xp(card, f"Lost to the {card.xp_cap} XP cap")
    return max(0, gained - earned // 2)
