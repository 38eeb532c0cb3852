"""Wolf Guard Headtakers, whose Hunting Wolves have a second card that is bonded to theirs."""

from crusade.engine import facts
from crusade.steps import (
    Card,
    Effects,
    Force,
    Muster,
    Post,
    remind,
    remove_unit,
    take_keyword,
    units,
)

PARTNER = Post("bonded-to")

KEYWORD = "WOLF GUARD HEADTAKERS"
WHY = "Wolf Guard Headtakers"


def bond(force: Force, card: Card) -> Effects:
    """It does nothing for another unit, or for Headtakers who have their wolves."""
    if not card.has(KEYWORD) or PARTNER.is_set(card):
        return
    profile = facts.Profile(
        datasheet="Hunting Wolves",
        points=0,
        # The largest pack is half wolves.
        models=max(1, card.profile.models // 2),
        keywords=("BEAST", "IMPERIUM", "HUNTING WOLVES"),
        faction_keywords=card.profile.faction_keywords,
        weapons=("Teeth and claws",),
    )
    yield units.add(profile, WHY)
    wolves = force.serving[-1]
    yield PARTNER.set(wolves, card, WHY)
    yield PARTNER.set(card, wolves, WHY)
    for keyword in ("BEAST", "HUNTING WOLVES"):
        if card.has(keyword):
            yield take_keyword(card, keyword, "its wolves have their own card")


def part(force: Force, card: Card) -> Effects:
    """For a card that has left, or has taken another datasheet."""
    if partner := PARTNER.of(force, card):
        yield remove_unit(partner, f"Left with {card.name}")
        yield PARTNER.clear(partner, WHY)
        yield PARTNER.clear(card, WHY)


def check_the_army(force: Force, muster: Muster) -> Effects:
    for card in muster.army:
        partner = PARTNER.of(force, card)
        if partner and not muster.fielded(partner):
            yield remind(f"{card.name} cannot be fielded without {partner.name}", card)
