"""Telling a unit's models from its wargear, when the app writes both as `5x Name`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from warledger import datasheets
from warledger.rosters.texts.models import UnitModels
from warledger.rosters.texts.parsed_list import Item, ParsedList, ParsedUnit, Part
from warledger.rosters.wargear import is_wargear


def sort_items(parsed: ParsedList, faction: str) -> None:
    """Sort the items of the units that are written in the app's way, into models and gear."""
    bullets_open_groups = any(map(_has_unbulleted_items, parsed.units))
    units = [unit for unit in parsed.units if _is_written_by_the_app(unit)]
    known = {unit: UnitModels(unit.name, datasheets.find(unit.name, faction)) for unit in units}
    by_layout = {}
    by_name = {}
    for unit in units:
        items = _counted_items(unit)
        by_layout[unit] = _models_by_nesting(items, known[unit])
        if bullets_open_groups and not by_layout[unit]:
            by_layout[unit] = _models_by_groups(items, known[unit])
        by_name[unit] = [item for item in items if known[unit].is_a_known_model(item.name)]

    # Where the paste has kept the layout, a unit with nothing nested is one model.
    has_lost_its_layout = any(by_name.values()) and not any(by_layout.values())
    for unit in units:
        if has_lost_its_layout:
            flat_items = [replace(item, depth=0) for item in _counted_items(unit)]
            models = known[unit].among(flat_items, parsed)
        else:
            models = by_layout[unit] or by_name[unit]
        _move_counted_items(unit, models)


def _counted_items(unit: ParsedUnit) -> list[Item]:
    return [item for item in unit.items if item.count]


def _is_written_by_the_app(unit: ParsedUnit) -> bool:
    return all(not item.is_armed and (item.count or ": " in item.name) for item in unit.items)


def _has_unbulleted_items(unit: ParsedUnit) -> bool:
    lines = [item.line for item in _counted_items(unit)]
    return any(line.bullet and not below.bullet for line, below in pairwise(lines))


def _move_counted_items(unit: ParsedUnit, models: Sequence[Item]) -> None:
    """Move the models to `unit.models`, and the other counted items to `unit.gear`."""
    model_keys = {(item.line, item.name) for item in models}
    for item in _counted_items(unit):
        part = Part(item.line, item.count or 1, item.name)
        if (item.line, item.name) in model_keys:
            unit.models.append(part)
        else:
            unit.gear.append(part)
    unit.items = [item for item in unit.items if not item.count]


def _models_by_nesting(items: Sequence[Item], known: UnitModels) -> list[Item]:
    """A model has its wargear beneath it, further in or under another kind of bullet."""
    if not items:
        return []
    first_line = items[0].line

    def is_nested(item: Item) -> bool:
        return item.line.indent > first_line.indent or item.line.bullet != first_line.bullet

    above_wargear = {
        item
        for item, below in pairwise(items)
        if not is_nested(item) and below.line.bullet and is_nested(below)
    }
    if not above_wargear:
        return []
    outermost = [item for item in items if not is_nested(item)]
    return [item for item in outermost if item in above_wargear or known.is_own(item.name)]


def _models_by_groups(items: Sequence[Item], known: UnitModels) -> list[Item]:
    """Where only a group's first line has a bullet, a model is a lone line above a group.

    The items are read from the bottom, because the unit's own wargear, such as an Ammo Runt, is a
    lone line above the first model.
    """
    models: list[Item] = []
    for item, below in reversed(list(pairwise(items))):
        is_alone = item.line.bullet and below.line.bullet
        is_above_a_model = bool(models) and models[-1] is below
        could_be_a_model = known.is_own(item.name) or not is_wargear(item.name)
        if is_alone and could_be_a_model and not is_above_a_model:
            models.append(item)
    return models
