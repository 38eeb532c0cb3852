"""Whether a Leader can lead a unit, by their datasheets.

The verdict is stored with the battle, so the fold never asks the library, and a new version of it
flags nothing that is already written.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from crusade.engine import facts, muster
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from warledger import datasheets
from warledger.datasheets import Datasheet
from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.leaders import Bodyguards

U = TypeVar("U", bound=facts.Fielded)


def is_leader(faction: str, card: Card) -> bool:
    """A CHARACTER, or a squad that leads without the keyword, such as a Warlock Conclave."""
    bodyguards = _bodyguards(faction, card)
    return muster.may_lead(card) or bool(bodyguards and bodyguards.names)


def can_lead(faction: str, leader: Card, bodyguard: Card) -> bool | None:
    """None if the library does not know one of them."""
    bodyguards = _bodyguards(faction, leader)
    datasheet = _datasheet(faction, bodyguard)
    if bodyguards is None or datasheet is None:
        return None
    routes = [bodyguards]
    if leader.enhancement:
        routes.append(catalogue().leaders.of_enhancement(leader.enhancement.name))
    keywords = {*datasheet.keywords, *datasheet.faction_keywords, *bodyguard.profile.keywords}
    return any(route.include(datasheet.name, keywords) for route in routes)


def with_verdicts(
    faction: str, force: Force, units: Iterable[U], stored: Sequence[facts.Fielded] = ()
) -> tuple[U, ...]:
    """The units with `can_lead` decided. A pair that is `stored` keeps the verdict that it has."""
    stored_verdicts = {(unit.card, unit.attached_to): unit.can_lead for unit in stored}

    def verdict(unit: U) -> bool | None:
        if (unit.card, unit.attached_to) in stored_verdicts:
            return stored_verdicts[unit.card, unit.attached_to]
        if unit.card not in force.cards or unit.attached_to not in force.cards:
            return None
        return can_lead(faction, force.cards[unit.card], force.cards[unit.attached_to])

    return tuple(unit.model_copy(update={"can_lead": verdict(unit)}) for unit in units)


def allowed_pairs(row: OrderOfBattle, force: Force) -> set[muster.Pair]:
    """The Leaders and bodyguards that the officer has allowed against their datasheets."""
    unsettled = {flag["fact"] for flag in row.flags if flag["rule"] == muster.CANNOT_LEAD}
    flagged = muster.flagged_pairs(force)
    return {pair for pair, half in flagged.items() if str(half) not in unsettled}


def _bodyguards(faction: str, leader: Card) -> Bodyguards | None:
    datasheet = _datasheet(faction, leader)
    if datasheet is None:
        return None
    return catalogue().leaders.of_datasheet(datasheet.name, datasheet.faction_keywords)


def _datasheet(faction: str, card: Card) -> Datasheet | None:
    return datasheets.find_for_unit(card.profile.datasheet, faction, card.profile.faction_keywords)
