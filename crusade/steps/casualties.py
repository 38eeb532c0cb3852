"""Tests and scars that a rule forces on a unit inside a step."""

from collections.abc import Sequence

from crusade.engine import out_of_action
from crusade.engine.state import Card, Force
from crusade.engine.tables import DIE_FACES, Scar
from crusade.steps import units
from crusade.steps.ask import Ask
from crusade.steps.battles import Battle
from crusade.steps.verbs import Effects, give_scar, remind, remove_unit, spare, take_honour
from warledger.core.names import slugify


def leadership_needed(force: Force, card: Card, ask: Ask, later_scars: Sequence[Scar] = ()) -> int:
    """What passes a Leadership test. Battle-Weary lowers the roll, and not the Leadership.

    `later_scars` are on the card already, though the rules give them after the test.
    """
    is_weary = any(scar.id == "battle-weary" for scar in card.scars if scar not in later_scars)
    return units.leadership(force, card, ask) + is_weary


def repairable_scars(card: Card) -> list[Scar]:
    return [scar for scar in card.scars if not scar.permanent]


def spare_by_survivor(
    battle: Battle, card: Card, ask: Ask, entry_id: str, each: int = 1
) -> Effects:
    """Offer to ignore a failed test, so many times for each surviving bearer of an honour."""
    bearers = battle.surviving_bearers(entry_id)
    honour = bearers[0].honour(entry_id) if bearers else None
    if honour and battle.spared_by(honour.name) < each * len(bearers):
        label = f"Use {honour.name} to ignore the failed test of {card.name}?"
        if ask.yes_no(entry_id, label):
            yield spare(card, honour.name)


def spare_the_first(battle: Battle, card: Card, why: str) -> Effects:
    """Ignore one failed test in each battle."""
    if not battle.spared_by(why):
        yield spare(card, why)


def reroll_test(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """Roll again the test that the unit has just failed."""
    roll = ask.roll(slugify(why), f"{why}: re-roll for {card.name}")
    if out_of_action.passes(force, card, roll):
        yield spare(card, why)


def take_test(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """An Out of Action test."""
    if not card.progresses:
        return
    roll = ask.roll("out-of-action", f"Out of Action test for {card.name}", about=card)
    if out_of_action.passes(force, card, roll):
        yield remind(f"Passed an Out of Action test ({why})", card)
    else:
        yield from fail_test(force, card, ask, why)


def fail_test(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """The unit pays as for a failed Out of Action test."""
    if not card.progresses:
        return
    yield remind(f"Failed an Out of Action test ({why})", card)
    yield from scar_or_blow(force, card, ask, why)


def scar_or_blow(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """A Battle Scar or a Devastating Blow, as its player chooses."""
    costs = out_of_action.possible_costs(force, card)
    options = {"scar": "A Battle Scar"} if costs.scars else {}
    if costs.honours or not costs.scars:
        options["blow"] = "A Devastating Blow"
    if ask.choice("consequence", f"What does {card.name} take?", options, card) == "scar":
        yield from gain_scar(force, card, ask, why)
    else:
        yield from take_blow(card, ask, why)


def gain_scar(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """A unit that can take no more scars takes a Devastating Blow instead."""
    if card.removed or not card.progresses:
        return
    costs = out_of_action.possible_costs(force, card)
    scars = {scar.id: scar.name for scar in costs.scars}
    if not scars:
        yield from take_blow(card, ask, why)
        return
    label = f"A Battle Scar for {card.name}"
    faces = [scar.id for scar in force.rules.scars[:DIE_FACES]]
    options = {"roll": "Roll for it"} if scars.keys() & set(faces) else {}
    tables = {f"roll-on-{table.id}": table for table in costs.scar_tables} if options else {}
    options |= {option: f"Roll on the {table.name} table" for option, table in tables.items()}
    if force.rules.out_of_action.may_choose or not options:
        options |= scars
    scar_id = ask.choice("scar", label, options, card)
    if table := tables.get(scar_id):
        face = ask.roll("scar-table-roll", f"The {table.name} table, for {card.name}", about=card)
        scar = out_of_action.scar_on(table, face, costs.scars)
        scar_id = scar.id if scar else "roll"
    if scar_id == "roll":
        open_faces = [face for face, on_die in enumerate(faces, 1) if on_die in scars]
        scar_id = faces[ask.roll_among("scar-roll", label, open_faces, card) - 1]
    yield give_scar(card, scar_id, why)


def take_blow(card: Card, ask: Ask, why: str) -> Effects:
    if not card.losable_honours:
        yield remove_unit(card, f"Lost for good: no honour left to lose ({why})")
        return
    honour = ask.one("blow", f"Which honour does {card.name} lose?", card.losable_honours, card)
    yield take_honour(card, honour, f"a Devastating Blow, from {why}")
