"""Archeotech Parts, and the Treasures that are assembled from them.

A Treasure that is equipped is an award, and so changes its bearer's stats. One that is stowed is
an honour in words only, which keeps its Crusade point.
"""

from dataclasses import replace
from typing import NamedTuple

from crusade.engine import facts
from crusade.engine.state import Honour
from crusade.engine.tables import Award
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Force,
    NotAllowed,
    Number,
    give_honour,
    honours,
    take_honour,
)

POWER_SOURCES = Number("power-sources")
ASSEMBLED = Number("treasures-assembled")
# By the family of Treasures that each makes, in die order.
PARTS = {
    "archeotech-weapons": Number("weapon-parts"),
    "archeotech-force-fields": Number("force-field-parts"),
    "archeotech-techno-arcana": Number("techno-arcana-parts"),
}


class Treasure(NamedTuple):
    owner: Card
    honour: Honour
    award: Award

    @property
    def is_stowed(self) -> bool:
        return not self.honour.slugs


def acquire_a_part(force: Force, ask: Ask, why: str) -> Effects:
    options = {"power-source": "A Power Source", "roll": "Roll for another type"}
    if ask.choice("part", f"{why}: which Archeotech Part?", options) == "power-source":
        yield POWER_SOURCES.add(force, 1, why)
    else:
        roll = ask.roll("part-type", "The part: 1–2 Weapon, 3–4 Force Field, 5–6 Techno-Arcana")
        yield list(PARTS.values())[(roll - 1) // 2].add(force, 1, why)


def collection_of(card: Card) -> list[Treasure]:
    awards = [award for award in card.rules.awards if award.family in PARTS]
    collection = []
    for honour in card.honours + card.abilities:
        for award in awards:
            if honour.slugs == (award.id,) or honour.name == _stowed(award).name:
                collection.append(Treasure(card, honour, award))
    return collection


def assemble(force: Force, priest: Card, ask: Ask) -> Effects:
    in_stock = [force.rules.family[family] for family, parts in PARTS.items() if parts.of(force)]
    if not in_stock:
        raise NotAllowed("It needs a Weapon, Force Field or Techno-Arcana Part.")
    family = ask.entry("type", "Which type of Treasure?", in_stock)
    yield PARTS[family.id].add(force, -1, "Assemble Archeotech")
    yield from _roll_for(force, priest, ask, family.id, "Assemble Archeotech")


def remodulate(force: Force, priest: Card, ask: Ask) -> Effects:
    why = "Consecrated Remodulation"
    owned = {one.honour.id: one for card in force.serving for one in collection_of(card)}
    if len(owned) < 2:
        raise NotAllowed("It needs two Archeotech Treasures.")
    offered = [
        replace(treasure.honour, name=f"{treasure.award.name}, of {treasure.owner.name}")
        for treasure in owned.values()
    ]
    families = [force.rules.family[family_id] for family_id in PARTS]
    with ask.together():
        given_up = ask.some("given-up", "Which two Treasures are given up?", offered, 2, least=2)
        family = ask.entry("type", "Which type of Treasure do they become?", families)
    for honour in given_up:
        yield take_honour(owned[honour.id].owner, honour, why)
    yield from _roll_for(force, priest, ask, family.id, why)


def equip(force: Force, priest: Card, ask: Ask) -> Effects:
    why = "Equip an Archeotech Treasure"
    collection = collection_of(priest)
    stowed = {one.award.name: one for one in collection if one.is_stowed}
    if not stowed:
        raise NotAllowed(f"{priest.name} has no Treasure stowed.")
    chosen = stowed[ask.name("treasure", f"Which does {priest.name} equip?", list(stowed))]
    for treasure in collection:
        if treasure.award.family == chosen.award.family and not treasure.is_stowed:
            yield take_honour(priest, treasure.honour, why)
            yield from _stow(priest, treasure.award, why)
    yield take_honour(priest, chosen.honour, why)
    yield give_honour(priest, facts.AwardChoice(award=chosen.award.id), why)


def _roll_for(force: Force, priest: Card, ask: Ask, family_id: str, why: str) -> Effects:
    table = honours.table_of(force, family_id)
    label = force.rules.family[family_id].name
    award = table[ask.roll("treasure", label) - 1]
    question = f"It is {award.name}. Spend a Power Source to re-roll?"
    if POWER_SOURCES.of(force) and ask.yes_no("re-roll", question):
        yield POWER_SOURCES.add(force, -1, f"Re-rolled {award.name}")
        award = table[ask.roll("second-roll", f"{label}, re-rolled") - 1]
    if honours.of_family(priest, family_id):
        yield from _stow(priest, award, why)
    else:
        yield give_honour(priest, facts.AwardChoice(award=award.id), why)
    yield ASSEMBLED.add(force, 1, award.name)


def _stow(priest: Card, award: Award, why: str) -> Effects:
    points = award.crusade_points
    yield give_honour(priest, _stowed(award), why, takes_slot=False, crusade_points=points)


def _stowed(award: Award) -> facts.OwnHonour:
    return facts.OwnHonour(name=f"Stowed {award.name}", effect=f"Once equipped: {award.effect}")
