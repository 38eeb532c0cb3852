"""The Flaw: DEATH COMPANY units are outside the core rules' progression, and have these instead."""

from crusade.engine import out_of_action, wargear
from crusade.packs.space_marines.fatal_scars import FatalScars
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    NotAllowed,
    Number,
    casualties,
    owe_honours,
    remind,
    units,
)
from warledger.datasheets import Datasheet

SCARS = FatalScars(
    ("consumed-by-rage", "visions-of-bloodshed", "inured-to-agony"),
    fate="Lost to the Black Rage, and named among the martyrs",
)
MOST_SCARS = Number("most-death-company-scars")
MARTYRS = Number("martyrs")


def take_tests(force: Force, battle: Battle, ask: Ask) -> Effects:
    tested = [card for card in battle.having("DEATH COMPANY") if not card.has("EPIC HERO")]
    if not tested:
        return
    rolls = {}
    with ask.together():
        for card in tested:
            label = f"The Flaw: Out of Action test for {card.name}"
            rolls[card.id] = ask.roll("flaw", label, about=card)
    for card in tested:
        if not _passes(force, battle, card, rolls[card.id]):
            yield from _fail(force, battle, card, ask)


def _passes(force: Force, battle: Battle, card: Card, roll: int) -> bool:
    """Failing on a 1 to 3, or on a 1 or 2, is the same as a roll that is 2 or 1 lower."""
    if card.holds("inured-to-agony"):
        roll -= 2
    elif not battle.survived(card):
        roll -= 1
    return out_of_action.passes(force, card, roll)


def _fail(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("aquila-imperialis"):
        label = f"Aquila Imperialis: re-roll for {card.name}"
        if _passes(force, battle, card, ask.roll("aquila-imperialis", label, about=card)):
            return
    yield remind("Failed an Out of Action test (The Flaw)", card)
    if card.has("INFANTRY"):
        yield from casualties.spare_by_survivor(battle, card, ask, "battlefield-chirurgy", each=2)
    if card.id not in force.spared:
        yield from gain_scar(force, card, ask, "The Flaw")


def gain_scar(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    yield from SCARS.gain(force, card, ask, why)
    yield MOST_SCARS.set(force, max(MOST_SCARS.of(force), SCARS.count(card)), card.name)
    if card.removed:
        yield MARTYRS.add(force, 1, card.name)


def succumb(force: Force, card: Card, ask: Ask) -> Effects:
    among = _death_company_for(force, card)
    if card.pending_honours:
        raise NotAllowed(f"{card.name} has a Battle Honour to choose first.")
    profile = units.pick_profile(force, ask, among, replacing=card)
    # Once it is DEATH COMPANY, it cannot be owed the honours that go with its old weapons.
    weapons = [honour.weapon for honour in card.honours if honour.weapon]
    given_up = [weapon for weapon in weapons if not wargear.includes(profile.weapons, weapon)]
    yield owe_honours(card, len(given_up), "Damned Souls")
    yield from units.replace(card, profile, "Damned Souls", keeps_honours=True, keeps_scars=True)


def _death_company_for(force: Force, card: Card) -> list[Datasheet]:
    kind = _kind_of(card)
    if not kind:
        raise NotAllowed("The only CHARACTER that it can take is a CAPTAIN.")

    def fits(new_card: Card) -> bool:
        is_lost = new_card.has("DEATH COMPANY") and not new_card.has("EPIC HERO")
        return is_lost and _kind_of(new_card) == kind

    return units.datasheets_where(force, fits)


def _kind_of(card: Card) -> str:
    for keyword in ("CAPTAIN", "DREADNOUGHT"):
        if card.has(keyword):
            return keyword
    return "" if card.has("CHARACTER") else "INFANTRY"
