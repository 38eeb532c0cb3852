"""Telling a unit's models from its wargear, when the app writes both as `5x Name`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from warledger import datasheets
from warledger.rosters.lines import Line
from warledger.rosters.texts.draft import Draft, Entry, Gear, Item
from warledger.rosters.texts.models import Models, is_wargear


def sort_items(draft: Draft, faction: str) -> None:
    """Sort the units that are written in the app's way. The common rules sort any other."""
    bullets_open_groups = any(map(_has_unbulleted_items, draft.entries))
    entries = list(filter(_is_in_the_apps_way, draft.entries))
    known = {entry: Models(entry.name, datasheets.find(entry.name, faction)) for entry in entries}
    by_layout = {}
    by_name = {}
    for entry in entries:
        items = _counted(entry)
        by_layout[entry] = _by_nesting(items, known[entry])
        if bullets_open_groups and not by_layout[entry]:
            by_layout[entry] = _by_groups(items, known[entry])
        by_name[entry] = [item for item in items if known[entry].is_a_known_model(item.name)]

    # While the layout stands, a unit with nothing nested is one model, however odd its wargear.
    is_flattened = any(by_name.values()) and not any(by_layout.values())
    for entry in entries:
        if is_flattened:
            level = [replace(item, depth=0) for item in _counted(entry)]
            _keep(entry, known[entry].among(level, draft))
        else:
            _keep(entry, by_layout[entry] or by_name[entry])


def _counted(entry: Entry) -> list[Item]:
    return [item for item in entry.items if item.count]


def _is_in_the_apps_way(entry: Entry) -> bool:
    return all(not item.armed and (item.count or ": " in item.name) for item in entry.items)


def _has_unbulleted_items(entry: Entry) -> bool:
    lines = [item.line for item in _counted(entry)]
    return any(above.bullet and not below.bullet for above, below in pairwise(lines))


def _keep(entry: Entry, models: Sequence[Item]) -> None:
    found = {(item.line, item.name) for item in models}
    for item in _counted(entry):
        things = entry.models if (item.line, item.name) in found else entry.gear
        things.append(Gear(item.line, item.count or 1, item.name))
    entry.items = [item for item in entry.items if not item.count]


def _by_nesting(items: Sequence[Item], known: Models) -> list[Item]:
    """A model has its wargear beneath it, further in or under another kind of bullet."""
    if not items:
        return []
    top = items[0].line

    def is_nested(line: Line) -> bool:
        return line.indent > top.indent or line.bullet != top.bullet

    carriers = {
        item
        for item, below in pairwise(items)
        if not is_nested(item.line) and below.line.bullet and is_nested(below.line)
    }
    if not carriers:
        return []
    return [
        item
        for item in items
        if item in carriers or (not is_nested(item.line) and known.is_own(item.name))
    ]


def _by_groups(items: Sequence[Item], known: Models) -> list[Item]:
    """Where only a group's first line has a bullet, a model is a lone line above a group.

    Read from the bottom, because the unit's own wargear, such as an Ammo Runt, is a lone
    line above the first model.
    """
    models: list[Item] = []
    for item, below in reversed(list(pairwise(items))):
        alone = item.line.bullet and below.line.bullet
        above_wargear = not models or models[-1] is not below
        if alone and above_wargear and (known.is_own(item.name) or not is_wargear(item.name)):
            models.append(item)
    return models
