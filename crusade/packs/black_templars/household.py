"""Appointed to the Household: a Crusader Squad becomes Sword Brethren, and may leave a twin."""

from crusade.engine import facts, wargear
from crusade.engine.state import Honour
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Flag,
    Force,
    gain_xp,
    give_honour,
    give_scar,
    owe_honours,
    perks,
    units,
)

APPOINTED = Flag("household-appointed")

WHY = "Appointed to the Household"


def appoint(force: Force, card: Card, ask: Ask) -> Effects:
    brethren = units.datasheets_named(force, "Sword Brethren Squad")
    yield from _promote(force, card, units.pick_profile(force, ask, brethren, replacing=card))


def appoint_and_found_a_squad(force: Force, card: Card, ask: Ask) -> Effects:
    supply = force.supply_limit - force.supply_used + card.points
    brethren = units.datasheets_named(force, "Sword Brethren Squad")
    crusaders = units.datasheets_named(force, "Crusader Squad")
    least = min(profile.points for one in crusaders for profile in units.profiles_of(force, one))
    promoted = units.pick_profile(force, ask, brethren, replacing=card, supply=supply - least)
    founded = units.pick_profile(force, ask, crusaders, supply=supply - promoted.points)

    held = list(card.honours)
    pending = card.pending_honours
    yield from _promote(force, card, promoted)
    yield units.add(founded, WHY).model_copy(update={"legendary_veterans": card.legendary_veterans})
    squad = force.serving[-1]
    yield gain_xp(squad, card.xp - squad.xp, WHY)
    for honour in held:
        if pick := _copy_for(squad, honour):
            yield give_honour(squad, pick, WHY)
    to_choose = pending + len(held) - len(squad.honours)
    yield owe_honours(squad, to_choose - squad.pending_honours, WHY)
    for scar in card.scars:
        yield give_scar(squad, scar.id, WHY)
    yield from perks.double_kill_xp(squad, WHY)


def _promote(force: Force, card: Card, profile: facts.Profile) -> Effects:
    yield from units.replace(card, profile, WHY, keeps_honours=True, keeps_scars=True)
    yield from perks.double_kill_xp(card, WHY)
    yield APPOINTED.set(force, card.name)


def _copy_for(squad: Card, honour: Honour) -> facts.AnyPick | None:
    """None for an honour that is unique, or is on a weapon that the squad lacks."""
    rules = squad.rules
    if honour.weapon and not wargear.includes(squad.profile.weapons, honour.weapon):
        return None
    if honour.kind == "weapon-modification" and len(honour.slugs) == 2:
        results = [result.id for result in rules.weapon_modifications]
        first, second = (results.index(slug) + 1 for slug in honour.slugs)
        return facts.WeaponModification(weapon=honour.weapon, rolls=(first, second))
    for table in rules.trait_tables:
        for face, trait in enumerate(table.faces, 1):
            if honour.slugs == (trait.id,):
                return facts.Trait(table=table.id, roll=face)
    for award in rules.awards:
        if honour.slugs == (award.id,) and not award.unique:
            return facts.AwardChoice(award=award.id, weapon=honour.weapon)
    return None
