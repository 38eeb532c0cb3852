"""Blackstone Fragments, and the upgrades that they buy."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.packs.pariah_nexus import badges
from crusade.steps import (
    Ask,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    NotAllowed,
    Number,
    checks,
    give_honour,
    honours,
)

FRAGMENTS = Number("blackstone-fragments")
RELICS_BOUGHT = Choices("blackstone-relics")
SALVAGED = Flag("salvaged")


def what_it_buys(force: Holder) -> Iterator[str]:
    fragments = FRAGMENTS.of(force)
    if fragments >= _price(force, "salvage-blackstone") and not SALVAGED.is_set(force):
        yield "You may salvage Blackstone Fragments for a CHARACTER’s XP."
    lacking = _price(force, "buy-single-minded-seeker") - fragments
    if lacking > 0:
        yield f"Blackstone Fragments to go for the cheapest upgrade: {lacking}."
    else:
        yield "You can afford a Blackstone upgrade."


def _price(force: Holder, requisition_id: str) -> int:
    return force.rules.requisition[requisition_id].price.get(FRAGMENTS.id, 0)


def buy_honour(force: Force, card: Card, ask: Ask, award_id: str) -> Effects:
    """It is paid for, so a unit with no room must drop an honour, and cannot go without."""
    name = force.rules.award[award_id].name
    checks.gains_honours(card)
    if card.holds(award_id):
        raise NotAllowed(f"{card.name} already has {name}.")
    yield from honours.make_room(card, ask, award_id)
    yield give_honour(card, facts.AwardChoice(award=award_id), "bought with Blackstone")
    yield from _count_upgrade(force, name)


def buy_relic(force: Force, relic_id: str) -> Effects:
    name = RELICS_BOUGHT.options(force)[relic_id]
    if relic_id in RELICS_BOUGHT.of(force):
        raise NotAllowed(f"{name} can be bought only once.")
    yield RELICS_BOUGHT.add(force, relic_id, f"bought {name}")
    yield from _count_upgrade(force, name)


def _count_upgrade(force: Force, name: str) -> Effects:
    yield badges.UPGRADES_BOUGHT.add(force, 1, name)
    yield from badges.earn(force)
