"""Dishonour, whose first battle is the one that has just been paid for."""

from crusade.engine.state import Total
from crusade.packs.adeptus_custodes.imperatives import REWARD
from crusade.steps import Ask, Battle, Card, Effects, Number, gain_rp, gain_xp, give_scar, units

DAMAGE_LIMITATION = Number("damage-limitation")
PETITION = Number("petition-the-tower-of-hegemon")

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
            for scar_id in ("disgraced", "mark-of-shame"):
                if not captain.holds(scar_id):
                    yield give_scar(captain, scar_id, why)
        case "damage-limitation":
            yield from _halve_xp(battle)
            yield DAMAGE_LIMITATION.set(force, max(later_battles, DAMAGE_LIMITATION.of(force)), why)
        case "petition":
            yield gain_rp(-force.requisition_points, why)
            yield PETITION.set(force, max(later_battles, PETITION.of(force)), why)


def serve(battle: Battle) -> Effects:
    """One more battle of those that are running."""
    force = battle.force
    if DAMAGE_LIMITATION.of(force):
        yield from _halve_xp(battle)
        yield DAMAGE_LIMITATION.add(force, -1, "Fought a battle")
    if PETITION.of(force):
        lines = force.lines[battle.fought.lines_before :]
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
