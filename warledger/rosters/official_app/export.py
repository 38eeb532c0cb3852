"""An export as a whole: a header, unit entries under headings, and a footer."""

import re
from collections.abc import Sequence

from warledger.rosters.armies import evident_faction
from warledger.rosters.lines import Line
from warledger.rosters.official_app import labels
from warledger.rosters.official_app.entries import split_entries
from warledger.rosters.official_app.header import read_header
from warledger.rosters.official_app.units import read_unit
from warledger.rosters.roster import Roster, RosterError

_OTHER_BUILDERS = re.compile(
    r"\+ FACTION KEYWORD|(# )?\+\+|Battle Size:|Created with |(Epic Hero|Character|Battleline):$",
    re.IGNORECASE,
)


def read(lines: Sequence[Line]) -> Roster | None:
    """The roster in these lines, or None if the app did not write them."""
    start = _start_of_units(lines)
    if start is None:
        return None
    header = read_header(lines[:start])
    entries, unread = split_entries(lines[start:])
    if not entries:
        raise RosterError("The list has no units.")
    if all(entry.title.abbreviated for entry in entries):
        return None

    faction = header.faction or evident_faction([e.title.name for e in entries], header.detachments)
    if not faction and header.unknown_faction:
        faction = header.unknown_faction.text
        header.unread.remove(header.unknown_faction)
    bullets_open_groups = any(entry.has_unbulleted_items for entry in entries)
    units = []
    for entry in entries:
        unit, left_over = read_unit(entry, faction, bullets_open_groups=bullets_open_groups)
        units.append(unit)
        unread += left_over
    return Roster(
        name=header.name,
        faction=faction,
        detachments=header.detachments,
        points=header.points,
        units=tuple(units),
        unread=tuple(line.text for line in sorted(header.unread + unread, key=lambda x: x.number)),
    )


def _start_of_units(lines: Sequence[Line]) -> int | None:
    prices = [labels.priced(line.text) for line in lines]
    size = _battle_size_line(lines, prices)
    if size is None and any(_OTHER_BUILDERS.match(line.text) for line in lines):
        return None

    for index in range(0 if size is None else size + 1, len(lines)):
        if labels.heading_keyword(lines[index].text) is not None and any(prices[index : index + 4]):
            return index
        price = prices[index]
        if price and not price.is_battle_size and not lines[index].bullet:
            # With no battle size to go by, only its bullets tell a unit from the title.
            has_bullets = any(line.bullet for line in lines[index + 1 : index + 2])
            if size is not None or has_bullets:
                return index
    return None if size is None else len(lines)


def _battle_size_line(lines: Sequence[Line], prices: Sequence[labels.Priced | None]) -> int | None:
    """The last one above the units, since a title or a remark may look the same."""
    found = None
    for index, (line, price) in enumerate(zip(lines, prices, strict=True)):
        if price and price.is_battle_size:
            found = index
        elif found is not None and labels.COUNTED.fullmatch(line.content):
            break
    return found
