"""An army list's units with their player's answers: the datasheet and the price of each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services import card_matches, cards
from crusade.services.loadouts import Picker
from warledger import datasheets
from warledger.core.facts import Refused
from warledger.core.names import name_key
from warledger.datasheets import pricing
from warledger.models import Entry
from warledger.rosters import Datasheet, Roster, RosterUnit, ServiceRecord


@dataclass(frozen=True)
class Choice:
    """A unit to take from the list, with the player's answers about it."""

    index: int
    # The card that it already is, None for a new one, or "match" for `card_matches` to decide.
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
class ListedUnit:
    choice: Choice
    unit: RosterUnit
    profile: facts.Profile  # at its price without the Enhancement
    # None if it has an Enhancement and nothing says what that costs.
    enhancement_points: int | None
    # What its own price would be had the player not given one.
    suggested_points: int

    @property
    def enhancement(self) -> facts.Enhancement | None:
        listed = self.unit.enhancement
        if listed is None:
            return None
        points = self.enhancement_points or 0
        return facts.Enhancement(name=listed.name, points=points, upgrade=listed.upgrade)

    @property
    def service(self) -> ServiceRecord:
        if self.unit.service and self.choice.keep_record:
            return self.unit.service
        return ServiceRecord()


def read(
    force: OrderOfBattle, roster: Roster, choices: Sequence[Choice]
) -> tuple[Sequence[RosterUnit], list[ListedUnit]]:
    """Every unit of the list with its datasheet, and those that were chosen."""
    _check_indexes(roster, choices)
    units = with_datasheets(force, roster, choices).units
    copy_numbers = card_matches.copy_numbers(units)
    datasheet_prices = [
        _datasheet_price(unit, force.faction, copy_numbers[index])
        for index, unit in enumerate(units)
    ]
    own_prices = _OwnPrices(units, datasheet_prices)
    chosen = []
    for choice in choices:
        unit = units[choice.index]
        suggested_price = own_prices.of(unit, datasheet_prices[choice.index])
        own_price = _own_price(choice, unit, suggested_price)
        has_picked_datasheet = unit.datasheet not in (None, roster.units[choice.index].datasheet)

        keywords = unit.keywords if choice.keywords is None else choice.keywords
        if has_picked_datasheet:
            keywords = [*keywords, *unit.keywords]
        profile = _profile(unit, keywords, unit.points if own_price is None else own_price)
        # A later import finds the card again by these.
        origin = {
            "listed_as": unit.name if has_picked_datasheet else "",
            "listed_copy": copy_numbers[choice.index],
        }
        listed = ListedUnit(
            choice=choice,
            unit=unit,
            profile=profile.model_copy(update=origin),
            enhancement_points=_enhancement_points(choice, unit, own_price),
            suggested_points=unit.points if suggested_price is None else suggested_price,
        )
        chosen.append(listed)
    return units, chosen


def _check_indexes(roster: Roster, choices: Sequence[Choice]) -> None:
    indexes = {choice.index for choice in choices}
    has_repeats = len(indexes) < len(choices)
    if has_repeats or not indexes.issubset(range(len(roster.units))):
        message = f"The list’s units are numbered 0 to {len(roster.units) - 1}. Give each once."
        raise Refused.outright("unknown-unit", message)


def find_datasheet(force: OrderOfBattle, roster: Roster, name: str) -> Datasheet | None:
    return (
        datasheets.find(name, roster.faction)
        or datasheets.find(name, force.faction)
        or datasheets.find(name)
    )


def with_datasheets(force: OrderOfBattle, roster: Roster, choices: Sequence[Choice] = ()) -> Roster:
    """A datasheet picked for one unit holds for the others of that name, now and in later lists."""
    answers = {choice.index: choice.datasheet for choice in choices if choice.datasheet}
    picks = {}
    for index, name in answers.items():
        if not find_datasheet(force, roster, name):
            raise Refused.outright("unknown-datasheet", f"No datasheet is called “{name}”.")
        picks[name_key(roster.units[index].name)] = name
    if not all(unit.datasheet for unit in roster.units):
        picks = _earlier_picks(force) | picks

    units = []
    for index, unit in enumerate(roster.units):
        name = answers.get(index, "")
        if not (name or unit.datasheet):
            name = picks.get(name_key(unit.name), "")
        datasheet = find_datasheet(force, roster, name) if name else None
        units.append(_with_datasheet(unit, datasheet) if datasheet else unit)
    return replace(roster, units=tuple(units))


def _with_datasheet(unit: RosterUnit, datasheet: Datasheet) -> RosterUnit:
    # A unit that had another datasheet loses that one's keywords.
    own_keywords = () if unit.datasheet else unit.keywords
    keywords = tuple(dict.fromkeys(own_keywords + datasheet.keywords))
    return replace(unit, datasheet=datasheet, keywords=keywords)


def _earlier_picks(force: OrderOfBattle) -> dict[str, str]:
    """The datasheet that the campaign has picked for each name. The force's own picks win."""
    entries = Entry.objects.filter(
        campaign=force.campaign_id,
        kind__in=("unit-added", "unit-corrected"),
        payload__profile__listed_as__regex=r"^.",  # is there, and is not empty
    )
    latest = {entry.fact: entry for entry in entries.order_by("sequence")}
    own_last = sorted(latest.values(), key=lambda entry: entry.subject == force.pk)
    profiles = [entry.payload["profile"] for entry in own_last if not entry.void]
    return {name_key(profile["listed_as"]): profile["datasheet"] for profile in profiles}


class _OwnPrices:
    """What each unit of a list costs without its Enhancement.

    Many lists give one price for both. Today's price for the Enhancement can be taken off that
    only if the list is at today's prices.
    """

    def __init__(self, units: Sequence[RosterUnit], datasheet_prices: Sequence[int | None]) -> None:
        self._by_name_and_size: dict[tuple[str, int], int] = {}
        agreements = []
        for unit, datasheet_price in zip(units, datasheet_prices, strict=True):
            if unit.enhancement is None:
                self._by_name_and_size.setdefault((unit.name, unit.models), unit.points)
                if datasheet_price:
                    agreements.append(unit.points == datasheet_price)
        self._has_todays_prices = sum(agreements) > len(agreements) / 2

    def of(self, unit: RosterUnit, datasheet_price: int | None) -> int | None:
        if unit.enhancement is None:
            return unit.points
        by_subtraction = None
        if unit.enhancement.points is not None:
            by_subtraction = max(0, unit.points - unit.enhancement.points)
            if unit.enhancement_priced or self._has_todays_prices:
                return by_subtraction
        by_example = self._by_name_and_size.get((unit.name, unit.models)) or datasheet_price
        return min(by_example, unit.points) if by_example else by_subtraction


def _datasheet_price(unit: RosterUnit, faction: str, copy: int) -> int | None:
    if unit.datasheet is None:
        return None
    quote = pricing.price(unit.datasheet, unit.models, faction, copy, dict(unit.weapon_counts))
    return quote.total if quote else None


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


def _enhancement_points(choice: Choice, unit: RosterUnit, own_price: int | None) -> int | None:
    """The rest of the list's price, or today's price if the unit's own takes it all."""
    if unit.enhancement and own_price == unit.points and choice.enhancement_points is None:
        return unit.enhancement.points or 0
    return None if own_price is None else unit.points - own_price


def _profile(unit: RosterUnit, keywords: Sequence[str], points: int) -> facts.Profile:
    datasheet = unit.datasheet or Datasheet(unit.name, faction="")
    return cards.tidy_profile(
        {
            "datasheet": datasheet.name,
            "points": points,
            "models": unit.models,
            "max_models": datasheet.max_models,
            "keywords": keywords,
            "faction_keywords": datasheet.faction_keywords,
            "weapons": unit.weapons or _default_weapons(unit),
            "weapon_counts": dict(unit.weapon_counts),
            "wargear": unit.wargear,
        }
    )


def _default_weapons(unit: RosterUnit) -> tuple[str, ...]:
    """For a list that names none. Their counts stay unknown, as the list's price is its own."""
    if unit.datasheet is None:
        return ()
    return Picker(unit.datasheet, faction="").equip(unit.models).weapons
