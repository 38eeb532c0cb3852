"""From a parsed list to a roster: each unit's datasheet, size and wargear."""

import re
from collections import Counter
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets import Datasheet
from warledger.datasheets.names import stem
from warledger.rosters.armies import evident_faction, named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.ranks import without_rank
from warledger.rosters.roster import (
    MAX_NAME,
    MAX_NOTES,
    MAX_POINTS,
    Roster,
    RosterUnit,
    check_models,
)
from warledger.rosters.texts import doubts, totals
from warledger.rosters.texts.fields import take_fields
from warledger.rosters.texts.gear import SortedGear
from warledger.rosters.texts.models import UnitModels, wargear_series
from warledger.rosters.texts.parsed_list import Item, ParsedList, ParsedUnit, Part
from warledger.rosters.wargear import counts_of, implied_size, is_wargear, weapons_among

# Between the names in `Zahndrekh - Overlord`, `Overlord (Zahndrekh)` or `Overlord “Zahndrekh”`.
_BETWEEN_TWO_NAMES = re.compile(r" - |: | \(| ?[\"“]|[\"”] ")


def make_roster(parsed: ParsedList) -> Roster:
    """The stages that every format's list goes through. They change `parsed` as they go."""
    take_fields(parsed)
    totals.drop_false_units(parsed)
    totals.make_up_the_shortfall(parsed)
    # If one unit is nested, then a flat one is flat because it has nothing to nest.
    if any(map(_has_nested_items, parsed.units)):
        parsed.shows_depth = True

    faction = _faction(parsed)
    units = tuple(_roster_unit(unit, unit.faction or faction, parsed) for unit in parsed.units)
    doubts.refuse_if_half_understood(parsed, units)

    unread = sorted(set(parsed.unread), key=lambda line: line.number)
    return Roster(
        name=parsed.name[:MAX_NAME],
        faction=faction,
        detachments=tuple(parsed.detachments),
        points=parsed.points if (parsed.points or 0) <= MAX_POINTS else None,
        units=units,
        unread=tuple(line.text for line in unread),
    )


def _has_nested_items(unit: ParsedUnit) -> bool:
    return len({item.depth for item in unit.items}) > 1


def _faction(parsed: ParsedList) -> str:
    """The units decide if the list names none, or adds words of its own: `Orks of the Deep`."""
    if named_faction(parsed.faction):
        return parsed.faction
    evident = evident_faction([unit.name for unit in parsed.units], list(parsed.detachments))
    if evident and evident in parsed.faction:
        return evident
    return parsed.faction or evident


def _roster_unit(unit: ParsedUnit, faction: str, parsed: ParsedList) -> RosterUnit:
    name, custom_name = _split_names(without_rank(unit.name) or unit.name)
    datasheet = datasheets.find(name, faction)
    own_keywords = datasheet.keywords if datasheet else unit.keywords
    keywords = tuple(dict.fromkeys([*own_keywords, *unit.granted]))
    models, other_parts = _split_models_from_gear(unit, UnitModels(name, datasheet), parsed)

    gear = SortedGear(parsed, faction, datasheet, keywords)
    for part in unit.enhancements:
        gear.add_labelled_enhancements(part)
    for part in other_parts:
        gear.add(part)

    size = _size(unit, models, gear.wargear, datasheet, parsed)
    if size is None:
        size = datasheet.min_models if datasheet else 1
        note = f"{name}: its size, which the list does not give. It is taken to be {size}."
        parsed.unread.append(TextLine(unit.line.number, note))
    check_models(name, size)

    counted_wargear = [f"{count}x {wargear}" for wargear, count in gear.wargear.items()]
    weapons = weapons_among(gear.wargear, datasheet)
    return RosterUnit(
        name=name,
        points=unit.points,
        models=size,
        warlord=gear.warlord,
        enhancement=gear.enhancement,
        enhancement_priced=gear.enhancement_priced,
        keywords=keywords,
        wargear=(*counted_wargear, *gear.choices),
        weapons=weapons,
        weapon_counts=counts_of(weapons, gear.wargear, size),
        datasheet=datasheet,
        custom_name=custom_name,
        notes="\n".join(unit.notes)[:MAX_NOTES],
    )


def _split_names(written: str) -> tuple[str, str]:
    """The datasheet's name, and the player's own if the title holds both."""
    if datasheets.is_known(written):
        return written, ""
    for separator in _BETWEEN_TWO_NAMES.finditer(written):
        left = written[: separator.start()].strip('"“” ')
        right = written[separator.end() :].strip('"“”) ')
        if left and datasheets.is_known(right):
            return right, left
        if right and datasheets.is_known(left):
            return left, right
    return written, ""


def _split_models_from_gear(
    unit: ParsedUnit, known: UnitModels, parsed: ParsedList
) -> tuple[list[Part], list[Part]]:
    models = list(unit.models)
    gear = []

    model_items = set(known.among(unit.items, parsed, other_models=_count(unit.models)))
    for item in unit.items:
        if item in model_items:
            models.append(Part(item.line, item.count or 1, item.name))
        else:
            gear += _as_gear(item)

    for part in unit.gear:
        # A model with nothing to choose is written among the wargear in the unit's title.
        if part.line is unit.line and not unit.size and known.is_own(part.name):
            models.append(part)
        else:
            gear.append(part)

    # What is left of the models' own names is a label or a keyword.
    gear = [part for part in gear if is_wargear(part.name) or not known.is_own(part.name)]
    return models, sorted(gear, key=lambda part: part.line.number)


def _as_gear(item: Item) -> list[Part]:
    if ": " in item.name:  # a choice, such as `Mark of Chaos: Khorne`
        return [Part(item.line, 1, item.name)]
    series = f"{item.count}x {item.name}" if item.count else item.name
    return [Part(item.line, count, name) for count, name in wargear_series(series)]


def _size(
    unit: ParsedUnit,
    models: Sequence[Part],
    wargear: Counter[str],
    datasheet: Datasheet | None,
    parsed: ParsedList,
) -> int | None:
    """The size in the title, or else the models beneath it, or else what the wargear implies."""
    # `1x Immortals` can only count units.
    counts_units = unit.size == 1 and datasheet is not None and not datasheet.allows(1)
    if unit.size and not counts_units:
        return unit.size
    if models:
        lacks_its_character = datasheet and _are_only_companions(models, datasheet)
        return _count(models) + 1 if lacks_its_character else _count(models)
    if parsed.lists_models and 1 in wargear.values() and datasheet and datasheet.allows(1):
        return 1  # whatever the price, which may be another edition's
    return implied_size(wargear, unit.points, datasheet)


def _are_only_companions(models: Sequence[Part], datasheet: Datasheet) -> bool:
    """A character's companions may be listed without the character."""
    if "CHARACTER" not in datasheet.keywords or _count(models) + 1 != datasheet.min_models:
        return False
    character = set(map(stem, (datasheet.name, *datasheet.model_names[:1])))
    return all(stem(model.name) not in character for model in models)


def _count(models: Sequence[Part]) -> int:
    return sum(model.count for model in models)
