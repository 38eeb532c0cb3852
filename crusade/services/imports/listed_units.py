"""An army list's units with their player's answers: the datasheet and the price of each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services import card_matches, cards
from warledger import datasheets
from warledger.core.facts import Refused
from warledger.core.names import name_key
from warledger.models import Entry
from warledger.rosters import Datasheet, Roster, RosterUnit, Service


@dataclass(frozen=True)
class Choice:
    """A unit to take from the list, with the player's answers about it."""

    index: int
    # The card that it already is, None for a new one, or left for `matching` to say.
    card: UUID | Literal["match"] | None = "match"
    # The kinds of `offers.Offer` to take up.
    accept: Collection[str] = ()
    name: str = ""
    # If it is left out, the list's own or the one that was picked for that name before.
    datasheet: str = ""
    keywords: Sequence[str] | None = None
    # Either of these splits the list's price between the unit and its Enhancement.
    points: int | None = None
    enhancement_points: int | None = None
    buy_enhancement: bool = False
    keep_record: bool = True


@dataclass(frozen=True)
class Listed:
    choice: Choice
    unit: RosterUnit
    profile: facts.Profile  # at its price without the Enhancement
    # None if it has an Enhancement and nothing says what that costs.
    enhancement_points: int | None
    # What its own price would be had the player not given one.
    suggested_points: int

    @property
    def enhancement(self) -> facts.Enhancement | None:
        if (listed := self.unit.enhancement) is None:
            return None
        points = self.enhancement_points or 0
        return facts.Enhancement(name=listed.name, points=points, upgrade=listed.upgrade)

    @property
    def service(self) -> Service:
        return self.unit.service if self.unit.service and self.choice.keep_record else Service()


def read(
    force: OrderOfBattle, roster: Roster, choices: Sequence[Choice]
) -> tuple[Sequence[RosterUnit], list[Listed]]:
    """Every unit of the list with its datasheet, and those that were chosen."""
    _check_indexes(roster, choices)
    units = with_datasheets(force, roster, choices).units
    prices = OwnPrices(units)
    copies = card_matches.copies(units)
    chosen = []
    for choice in choices:
        unit = units[choice.index]
        suggested = prices.of(unit)
        own = _own_price(choice, unit, suggested)
        was_picked = unit.datasheet not in (None, roster.units[choice.index].datasheet)
        keywords = unit.keywords if choice.keywords is None else choice.keywords
        if was_picked:
            keywords = [*keywords, *unit.keywords]
        profile = _profile(unit, keywords, unit.points if own is None else own)
        origin = {"listed_as": unit.name if was_picked else "", "listed_copy": copies[choice.index]}
        listed = Listed(
            choice=choice,
            unit=unit,
            profile=profile.model_copy(update=origin),
            enhancement_points=_enhancement_points(choice, unit, own),
            suggested_points=unit.points if suggested is None else suggested,
        )
        chosen.append(listed)
    return units, chosen


def _check_indexes(roster: Roster, choices: Sequence[Choice]) -> None:
    indexes = [choice.index for choice in choices]
    if len(set(indexes)) < len(indexes) or not set(indexes) <= set(range(len(roster.units))):
        message = f"The list’s units are numbered 0 to {len(roster.units) - 1}. Give each once."
        raise Refused.outright("unknown-unit", message)


def find_datasheet(force: OrderOfBattle, roster: Roster, name: str) -> Datasheet | None:
    found = (datasheets.find(name, faction) for faction in (roster.faction, force.faction, ""))
    return next(filter(None, found), None)


def with_datasheets(force: OrderOfBattle, roster: Roster, choices: Sequence[Choice] = ()) -> Roster:
    """A pick for one unit holds for the others of that name, now and in later lists."""
    answered = {choice.index: choice.datasheet for choice in choices}
    picks = {}
    for index, name in answered.items():
        if name and not find_datasheet(force, roster, name):
            raise Refused.outright("unknown-datasheet", f"No datasheet is called “{name}”.")
        if name:
            picks[name_key(roster.units[index].name)] = name
    if not all(unit.datasheet for unit in roster.units):
        picks = _earlier_picks(force) | picks

    units = []
    for index, unit in enumerate(roster.units):
        name = answered.get(index, "")
        if not (name or unit.datasheet):
            name = picks.get(name_key(unit.name), "")
        if name and (sheet := find_datasheet(force, roster, name)):
            unit = _as_datasheet(unit, sheet)
        units.append(unit)
    return replace(roster, units=tuple(units))


def _as_datasheet(unit: RosterUnit, sheet: Datasheet) -> RosterUnit:
    listed = () if unit.datasheet else unit.keywords
    return replace(unit, datasheet=sheet, keywords=tuple(dict.fromkeys(listed + sheet.keywords)))


def _earlier_picks(force: OrderOfBattle) -> dict[str, str]:
    """The datasheet that the campaign has picked for each name. The force's own picks win."""
    entries = Entry.objects.filter(
        campaign=force.campaign_id, payload__profile__listed_as__regex=r"^."
    ).filter(kind__in=("unit-added", "unit-corrected"))
    latest = {entry.fact: entry for entry in entries.order_by("sequence")}
    profiles = [
        entry.payload["profile"]
        for entry in sorted(latest.values(), key=lambda entry: entry.subject == force.pk)
        if not entry.void
    ]
    return {name_key(profile["listed_as"]): profile["datasheet"] for profile in profiles}


class OwnPrices:
    """What each unit of a list costs without its Enhancement.

    Many lists give one price for both. Today's price for the Enhancement can be taken off that
    only if the list is at today's prices.
    """

    def __init__(self, units: Sequence[RosterUnit]) -> None:
        plain = [unit for unit in units if unit.enhancement is None]
        self._twins: Mapping[tuple[str, int], int] = {
            (unit.name, unit.models): unit.points for unit in reversed(plain)
        }
        agree = [unit.points == due for unit in plain if (due := _datasheet_price(unit))]
        self._is_current = sum(agree) > len(agree) / 2

    def of(self, unit: RosterUnit) -> int | None:
        if unit.enhancement is None:
            return unit.points
        cost = unit.enhancement.points
        less_the_enhancement = None if cost is None else max(0, unit.points - cost)
        if less_the_enhancement is not None and (unit.enhancement_priced or self._is_current):
            return less_the_enhancement
        own = self._twins.get((unit.name, unit.models)) or _datasheet_price(unit)
        return min(own, unit.points) if own else less_the_enhancement


def _datasheet_price(unit: RosterUnit) -> int | None:
    return unit.datasheet.points_for(unit.models) if unit.datasheet else None


def _own_price(choice: Choice, unit: RosterUnit, suggested: int | None) -> int | None:
    if unit.enhancement is None:
        return unit.points
    if max(choice.points or 0, choice.enhancement_points or 0) > unit.points:
        message = f"{unit.name} costs {unit.points} with its Enhancement, so neither can be more."
        raise Refused.outright("enhancement-points", message)
    if choice.points is not None:
        return choice.points
    if choice.enhancement_points is not None:
        return unit.points - choice.enhancement_points
    return suggested


def _enhancement_points(choice: Choice, unit: RosterUnit, own: int | None) -> int | None:
    """The rest of the list's price, or today's price if the unit's own takes it all."""
    if unit.enhancement and own == unit.points and choice.enhancement_points is None:
        return unit.enhancement.points or 0
    return None if own is None else unit.points - own


def _profile(unit: RosterUnit, keywords: Sequence[str], points: int) -> facts.Profile:
    sheet = unit.datasheet
    return cards.tidy_profile(
        {
            "datasheet": card_matches.datasheet_of(unit),
            "points": points,
            "models": unit.models,
            "max_models": sheet.max_models if sheet else None,
            "keywords": keywords,
            "faction_keywords": sheet.faction_keywords if sheet else (),
            "weapons": unit.weapons or (sheet.weapons if sheet else ()),
            "wargear": unit.wargear,
        }
    )
