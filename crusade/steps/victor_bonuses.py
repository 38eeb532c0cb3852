"""The victor's bonuses that many missions share, where they depend on the tabletop."""

from collections.abc import Sequence

from crusade.engine.state import Card
from crusade.steps import honours, units
from crusade.steps.ask import Ask
from crusade.steps.battles import Battle
from crusade.steps.handles import Number
from crusade.steps.verbs import Effects, gain_xp


def mission_name(battle: Battle) -> str:
    return battle.force.rules.mission[battle.mission].name


def xp_for_one(battle: Battle, ask: Ask, among: Sequence[Card], deed: str, xp: int) -> Effects:
    """For a `victor_bonus` rule. `deed` follows "a unit that"."""
    label = f"Victor bonus: {xp} XP for a unit that {deed}"
    if card := ask.one_or_none("victor-unit", label, units.that_progress(among)):
        yield gain_xp(card, xp, mission_name(battle))


def trait_for_one(battle: Battle, ask: Ask, among: Sequence[Card], deed: str) -> Effects:
    """For a `victor_bonus` rule. `deed` follows "a unit that"."""
    force = battle.force
    able = [card for card in units.that_progress(among) if honours.open_tables(force, card)]
    label = f"Victor bonus: a Battle Trait for a unit that {deed}"
    if card := ask.one_or_none("victor-unit", label, able):
        yield from honours.gain_trait(force, card, ask, mission_name(battle))


def xp_for_each(battle: Battle, ask: Ask, place: str, xp: int = 1) -> Effects:
    """For a `victory` rule: XP for each unit that ended the battle in some place."""
    survivors = units.that_progress(battle.survivors)
    label = f"Victor bonus: which units ended {place}?"
    for card in ask.some("victor-units", label, survivors, most=len(survivors)):
        yield gain_xp(card, xp * battle.fought.victor_bonuses, mission_name(battle))


def point_if(battle: Battle, ask: Ask, points: Number, question: str) -> Effects:
    """For a `victory` rule: 1 of the force's points, on a yes."""
    if ask.yes_no("victor-point", f"Victor bonus: {question}"):
        yield points.add(battle.force, battle.fought.victor_bonuses, mission_name(battle))
