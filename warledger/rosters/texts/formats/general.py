"""Any other builder's text, and lists typed by hand: the datasheets show which lines are units."""

from collections.abc import Sequence

from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import header, layout, limits
from warledger.rosters.texts.body import BodyReader
from warledger.rosters.texts.fields import names_the_faction
from warledger.rosters.texts.parsed_list import ParsedList, ParsedUnit
from warledger.rosters.wargear import is_wargear

_CHEAPEST_UNIT = 20


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    start = layout.start_of_units(lines)
    if start == len(lines):
        return None

    parsed = ParsedList(lists_models=False)
    BodyReader(parsed).read(lines[start:])
    _refuse_a_second_header(lines[:start], parsed)
    header.take_header(parsed, lines[:start])

    # Something must show that this is an army: a shopping list has prices too.
    is_an_army = parsed.faction or any(map(_is_evidently_a_unit, parsed.units))
    return parsed if is_an_army else None


def _refuse_a_second_header(first_header: Sequence[TextLine], parsed: ParsedList) -> None:
    has_a_faction = any(map(names_the_faction, first_header[-header.LONGEST_HEADER :]))
    if has_a_faction and any(map(names_the_faction, parsed.unread)):
        raise RosterError(limits.TWO_LISTS)


def _is_evidently_a_unit(unit: ParsedUnit) -> bool:
    if unit.is_known:
        return True
    is_armed = any(is_wargear(part.name) for part in unit.gear)
    return bool(unit.size or unit.has_role or is_armed) and unit.points >= _CHEAPEST_UNIT
