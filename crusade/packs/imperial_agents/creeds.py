"""PURITAN and RADICAL: each comes with a trait, and an INQUISITOR cannot be both."""

from typing import NamedTuple

from crusade.steps import Card, Effects, give_keyword, take_honour, take_keyword


class Creed(NamedTuple):
    keyword: str
    trait: str
    asset: str


PURITAN = Creed("PURITAN", "intolerant-zeal", "upholder-of-the-creed")
RADICAL = Creed("RADICAL", "extreme-methods", "bound-entity")


def embrace(card: Card, creed: Creed) -> Effects:
    if not card.has("INQUISITOR"):
        return
    rival = RADICAL if creed is PURITAN else PURITAN
    yield from _renounce(card, rival, f"became {creed.keyword}")
    yield give_keyword(card, creed.keyword, card.rules.trait[creed.trait].name)


def follow_traits(card: Card) -> Effects:
    """No step is taken when a trait is lost or imported, so its keyword catches up here."""
    for creed in (PURITAN, RADICAL):
        if card.holds(creed.trait) and not card.has(creed.keyword):
            yield from embrace(card, creed)
        elif card.keyword_changes.get(creed.keyword) and not card.holds(creed.trait):
            yield from _renounce(card, creed, f"lost {card.rules.trait[creed.trait].name}")


def _renounce(card: Card, creed: Creed, why: str) -> Effects:
    for entry_id in (creed.trait, creed.asset):
        if honour := card.honour(entry_id):
            yield take_honour(card, honour, why)
    if card.has(creed.keyword):
        yield take_keyword(card, creed.keyword, why)
