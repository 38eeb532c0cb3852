"""The Plot Twist that follows each battle of a Shadow Operation."""

from typing import NamedTuple

from crusade.engine.tables import DIE_FACES
from crusade.packs.imperial_agents import threats
from crusade.packs.imperial_agents.threats import Threat
from crusade.steps import Ask, Effects, Flag, Force, gain_rp, remind

CHAMBER_READY = Flag("chamber-ready")

# In the order of the die.
TWISTS = {
    "plans-within-plans": "Plans Within Plans",
    "escalating-threat": "Escalating Threat",
    "counter-agents": "Counter-agents",
    "fierce-resistance": "Fierce Resistance",
    "delaying-action": "Delaying Action",
    "a-promising-lead": "A Promising Lead",
}


class Dice(NamedTuple):
    # None when an Investigation Chamber chooses the Plot Twist.
    twist: int | None
    random_threat: int


def roll(force: Force, ask: Ask) -> Dice:
    twist = None if CHAMBER_READY.is_set(force) else ask.roll("twist", "Plot Twist")
    label = "A random Threat, if the Plot Twist needs one"
    has_several = len(threats.active(force)) > 1
    return Dice(twist, ask.roll("random-threat", label) if has_several else 1)


def resolve(force: Force, dice: Dice, ask: Ask) -> Effects:
    if threats.active(force):
        yield from _apply(force, _settle(force, dice.twist, ask), dice.random_threat, ask)
    elif CHAMBER_READY.is_set(force):
        chamber = force.rules.requisition["investigation-chamber"]
        yield gain_rp(chamber.rp, f"{chamber.name} was not needed")
    yield CHAMBER_READY.clear(force, "the battle is over")


def _settle(force: Force, face: int | None, ask: Ask) -> str:
    if face is None:
        return ask.choice("chosen-twist", "Investigation Chamber: which Plot Twist?", TWISTS)
    by_face = dict(enumerate(TWISTS, 1))
    label = f"The Plot Twist is {TWISTS[by_face[face]]}. Re-roll it with Master of Spies?"
    if threats.has_asset(force, "master-of-spies") and ask.yes_no("master-of-spies", label):
        face = ask.roll("twist", "Plot Twist, rolled again")
    return by_face[face]


def _apply(force: Force, twist: str, random_roll: int, ask: Ask) -> Effects:
    why = TWISTS[twist]
    uncovered = threats.that_are(force, "uncovered")
    yield remind(f"Plot Twist: {why}")
    match twist:
        case "plans-within-plans":
            yield from threats.change(force, _at_random(force, random_roll), "score", 1, why)
        case "escalating-threat":
            yield from threats.change(force, _at_random(force, random_roll), "time", 1, why)
        case "counter-agents":
            for threat in uncovered:
                yield from threats.change(force, threat, "intrigue-goal", 1, why)
        case "fierce-resistance":
            for threat in uncovered:
                yield from threats.change(force, threat, "influence-goal", 1, why)
        case "delaying-action":
            label = f"{why}: which Threat loses 1 time?"
            threat = threats.choose(ask, "delayed", label, threats.active(force))
            yield from threats.change(force, threat, "time", -1, why)
        case "a-promising-lead" if uncovered:
            threat = threats.choose(ask, "lead", f"{why}: which Threat is investigated?", uncovered)
            yield from threats.change(force, threat, "investigation", 1, why)


def _at_random(force: Force, face: int) -> Threat:
    """The active Threats share the faces of a D6 evenly, in their order."""
    among = threats.active(force)
    return among[(face - 1) * len(among) // DIE_FACES]
