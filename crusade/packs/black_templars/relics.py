"""Reclaimed Relics, some of which must be built from a certain weapon."""

import re

from crusade.engine import facts, picks
from crusade.packs.space_marines import promotions
from crusade.steps import Ask, Card, Effects, Force, honours, take_keyword, units

FAMILY = "reclaimed-relics"
KEYWORD = "RELIC BEARER"
# What each must have in its name. A card that is typed by hand has no weapon keywords.
WEAPONS = {
    "penitents-roar": "bolt.*pistol",
    "fist-of-balthus": "power fist",
    "sword-of-the-lost-crusader": "power weapon",
    "beastpyre": "flame|pyre",
}


def construct(force: Force, card: Card, ask: Ask) -> Effects:
    relics = honours.awards_for(force, card, FAMILY)
    on_sale = [relic for relic in relics if not relic.is_weapon or _weapons_for(card, relic.id)]
    relic = promotions.choose_award(force, card, ask, on_sale)
    weapon = ""
    if relic.is_weapon:
        weapon = ask.name("weapon", f"A weapon of {card.name}", _weapons_for(card, relic.id), card)
    pick = facts.AwardChoice(award=relic.id, weapon=weapon)
    yield from promotions.buy_award(force, card, ask, pick)


def _weapons_for(card: Card, relic_id: str) -> list[str]:
    pattern = re.compile(WEAPONS.get(relic_id, ""), re.IGNORECASE)
    return [weapon for weapon in picks.free_weapons(card) if pattern.search(weapon)]


def bearers(force: Force) -> list[Card]:
    return [card for card in force.serving if honours.of_family(card, FAMILY)]


def mourn_lost_relics(force: Force) -> Effects:
    """No step is taken when an honour is lost, so the keyword catches up here."""
    for card in units.having(force, KEYWORD):
        if not honours.of_family(card, FAMILY):
            yield take_keyword(card, KEYWORD, "its Reclaimed Relic is lost")
