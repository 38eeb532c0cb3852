"""Lone Wolves: the last of a pack, who gather scars of their own until a glorious death."""

from crusade.engine import eligibility
from crusade.packs.space_marines.campaigns import HONOUR
from crusade.packs.space_marines.fatal_scars import FatalScars
from crusade.packs.space_wolves import headtakers
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Force,
    Number,
    end_perks,
    gain_xp,
    give_keyword,
    last_battle,
    owe_honours,
    purchases,
    spare,
    units,
)

SCARS = FatalScars(
    ("pack-of-one", "an-honourable-end", "vengeance-before-death"), fate="Met a glorious death"
)
GLORIOUS_DEATHS = Number("glorious-deaths")

KEYWORD = "LONE WOLF"
WHY = "Lone Wolves"


def fail_a_test(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has(KEYWORD):
        yield spare(card, "he gains a Lone Wolf scar instead")
        yield from SCARS.gain(force, card, ask, "a failed Out of Action test")
    elif eligibility.allows(force, force.rules.requisition["become-a-lone-wolf"].needs, card):
        label = f"Does {card.name} take a Devastating Blow, and become a Lone Wolf in its place?"
        if ask.yes_no("lone-wolf", label):
            yield spare(card, "it becomes a Lone Wolf instead")
            yield from become(force, card, ask)


def become(force: Force, card: Card, ask: Ask) -> Effects:
    (leader,) = units.datasheets_named(force, "Wolf Guard Battle Leader")
    profile = units.smallest_profile(force, leader)
    scars = min(len(card.scars), len(SCARS.scar_ids))
    yield from headtakers.part(force, card)
    yield from units.replace(card, profile, WHY, keeps_honours=False, keeps_scars=False)
    yield end_perks("Pack Bonded", card)
    yield give_keyword(card, KEYWORD, WHY)
    for _ in range(scars):
        yield from SCARS.gain(force, card, ask, WHY)


def suffer_a_blow(force: Force, card: Card, ask: Ask) -> Effects:
    """An honour that a book's step has taken is given back, once for each blow."""
    why = "in place of a Devastating Blow"
    battle = last_battle(force)
    lines = battle.lines_since if battle else []
    is_repaid = any(line.card == card.id and why in line.text for line in lines)
    if battle and battle.took_a_blow(card) and not is_repaid:
        yield owe_honours(card, 1, why)
    yield from SCARS.gain(force, card, ask, why)


def mourn(force: Force, card: Card, ask: Ask) -> Effects:
    why = "A Glorious Death"
    if card.fate == SCARS.fate:
        yield GLORIOUS_DEATHS.add(force, 1, card.name)
    is_worthy = len(card.honours) >= 2 and SCARS.count(card) >= 3
    if is_worthy and purchases.is_taken(force, ask, "a-glorious-death"):
        yield purchases.pay(force, "a-glorious-death")
        for brother in units.having(force, "ADEPTUS ASTARTES"):
            yield gain_xp(brother, 2, why)
        yield HONOUR.add(force, 5, why)
