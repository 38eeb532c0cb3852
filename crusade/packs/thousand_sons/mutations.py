"""Boons of Tzeentch, and the bodies that they lead to."""

from crusade.engine import facts
from crusade.engine.facts.effects import ReplaceUnit
from crusade.packs.boons import Boons
from crusade.packs.thousand_sons.cults import ARCANA, CULT, CULT_RANK, LORE
from crusade.steps import (
    Ask,
    Card,
    Choices,
    Effects,
    Force,
    NotAllowed,
    give_honour,
    honours,
    owe_honours,
    take_honour,
    units,
)

TRANSFORMATIONS = Choices("transformations")


def _lose_its_mind(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Became a Chaos Spawn"
    if not card.removed:
        yield from units.lose_all_scars(card, why)
        for counter in (LORE, ARCANA, CULT_RANK):
            yield counter.set(card, 0, why)
        yield CULT.clear(card, why)
    yield TRANSFORMATIONS.add(force, "spawn", card.name)


BOONS = Boons("boons-of-tzeentch", after_spawndom=_lose_its_mind, rerolled_by="eye-of-tzeentch")


def change_flesh(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Flesh-Change"
    if not BOONS.count(card):
        raise NotAllowed(f"{card.name} has no Boon of Tzeentch.")
    spawn = _lone_spawn(force, card, ask)
    yield from BOONS.roll(force, card, ask, why)
    if card.removed or card.has("CHAOS SPAWN"):
        return

    boons = honours.of_family(card, BOONS.family)
    others = [honour for honour in card.honours if honour not in boons]
    for honour in others:
        yield take_honour(card, honour, why)
    yield ReplaceUnit(why=why, card=card.id, profile=spawn, keeps_enhancement=False)
    yield owe_honours(card, len(others), why)
    yield give_honour(card, facts.AwardChoice(award="flesh-changed"), why)
    yield from _lose_its_mind(force, card, ask)


def _lone_spawn(force: Force, card: Card, ask: Ask) -> facts.Profile:
    """One model, at the points of two."""
    pair = units.pick_profile(force, ask, units.datasheets_named(force, "Chaos Spawn"), card)
    weapon_counts = dict.fromkeys(pair.weapon_counts, 1)
    return pair.model_copy(update={"models": 1, "max_models": 1, "weapon_counts": weapon_counts})
