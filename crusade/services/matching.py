"""Which cards an army list's units already are, and what it would take to make them agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from crusade.engine import facts
from crusade.engine.requisitions import hindrances, price
from crusade.engine.state import Card, Force
from warledger.naming import slugify
from warledger.rosters import RosterUnit


@dataclass(frozen=True)
class Offer:
    """A change to a card. `kind` is a requisition's, or `reprice` or `correct`, which are free."""

    kind: str
    text: str
    price: int = 0
    hindrance: str = ""


def datasheet_of(unit: RosterUnit) -> str:
    return unit.datasheet.name if unit.datasheet else unit.name


def match(units: Sequence[RosterUnit], cards: Sequence[Card]) -> dict[int, UUID]:
    """By unit index. Lists have no ids, so the most alike are paired first, and then in order."""
    by_datasheet: dict[str, list[Card]] = {}
    for card in cards:
        by_datasheet.setdefault(slugify(card.profile.datasheet), []).append(card)
    matched: dict[int, UUID] = {}
    for likeness in (_same_name, _same_kit, _same_size, _at_all):
        for index, unit in enumerate(units):
            free = by_datasheet.get(slugify(datasheet_of(unit)), [])
            if index not in matched and (
                alike := next((card for card in free if likeness(unit, card)), None)
            ):
                matched[index] = alike.id
                free[:] = [card for card in free if card is not alike]
    return matched


def _same_name(unit: RosterUnit, card: Card) -> bool:
    return unit.custom_name.casefold() == card.name.casefold()


def _same_kit(unit: RosterUnit, card: Card) -> bool:
    return _same_size(unit, card) and sorted(unit.wargear) == sorted(card.profile.wargear)


def _same_size(unit: RosterUnit, card: Card) -> bool:
    return unit.models == card.profile.models


def _at_all(unit: RosterUnit, card: Card) -> bool:
    return True


def points_for(unit: RosterUnit, card: Card) -> int:
    """The list's price with the card's own Enhancement, if any, in place of the list's."""
    held = card.enhancement.points if card.enhancement else 0
    if unit.enhancement is None:
        return unit.points + held
    if unit.enhancement.points is None:
        return unit.points if card.enhancement else card.points
    return max(0, unit.points - unit.enhancement.points) + held


def _rearmed(unit: RosterUnit, card: Card) -> bool:
    listed, held = (
        {slugify(weapon) for weapon in weapons} for weapons in (unit.weapons, card.profile.weapons)
    )
    # A card made from a datasheet lists every weapon that the unit could have.
    return bool(listed and held) and not (
        listed == held if card.profile.wargear else listed <= held
    )


def offers(force: Force, unit: RosterUnit, card: Card) -> list[Offer]:
    points, grown, rearmed = (
        points_for(unit, card),
        unit.models - card.profile.models,
        _rearmed(unit, card),
    )
    found = []

    def requisition(kind: str, text: str) -> None:
        rule = force.rules.requisition[kind]
        hindrance = next((problem.message for problem in hindrances(force, kind, card, False)), "")
        found.append(Offer(kind, f"{rule.name}: {text}", price(force, rule, card), hindrance))

    if not card.battles_fought:
        if grown or rearmed or points != card.points:
            found.append(
                Offer("correct", f"Take the list’s size, wargear and price of {points} points")
            )
    else:
        if grown > 0:
            requisition("fresh-recruits", f"{unit.models} models for {points} points")
        if rearmed:
            requisition("rearm-and-resupply", ", ".join(unit.weapons))
        if grown < 0:
            found.append(
                Offer(
                    "correct",
                    f"Shrink it to {unit.models} models",
                    hindrance="Only an officer can make a veteran smaller.",
                )
            )
        if not found and points != card.points:
            found.append(Offer("reprice", f"Reprice it from {card.points} to {points} points"))
    if unit.enhancement and unit.enhancement.points is not None and card.enhancement is None:
        requisition("renowned-heroes", unit.enhancement.name)
    return found


def purchase(kind: str, unit: RosterUnit, card: Card) -> facts.Purchase:
    points = points_for(unit, card)
    if kind == "fresh-recruits":
        return facts.FreshRecruits(card=card.id, models=unit.models, points=points)
    if unit.enhancement and kind == "renowned-heroes":
        listed = unit.enhancement
        enhancement = facts.Enhancement(
            name=listed.name, points=listed.points or 0, upgrade=listed.upgrade
        )
        return facts.RenownedHeroes(card=card.id, enhancement=enhancement)
    points = points if unit.models == card.profile.models else card.points
    return facts.RearmAndResupply(
        card=card.id, weapons=unit.weapons, wargear=unit.wargear, points=points
    )
