"""Squaring the units with the total that the list declares.

Units that add up to more may include subtotals, repeats or remarks, which are priced like units.
Units that add up to less may include a line for several copies, or a price without its Enhancement.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, combinations, takewhile

from warledger import datasheets
from warledger.datasheets.names import normalise, stem, without_loadout
from warledger.rosters.roster import MAX_UNITS, TOO_MANY_UNITS, RosterError
from warledger.rosters.texts import limits, prices
from warledger.rosters.texts.parsed_list import ParsedList, ParsedUnit

_TWO_LISTS_MULTIPLE = 1.5  # of the total of one
_LONGEST_SMALL_WORD = 3  # `of`, `the`


def drop_false_units(parsed: ParsedList) -> None:
    """Drop those without which the rest add up. Failing that, those that plainly are no units."""
    units = parsed.units
    _refuse_two_lists(parsed)
    subtotals = possible_subtotals(units)
    headings = [unit for unit, members in subtotals.items() if _is_heading_over(unit, members)]
    repeats = _repeats(units)
    remarks = _closing_remarks(parsed)
    unsure = [unit for unit in units if not unit.is_surely_a_unit]

    suspects = [headings, list(subtotals), repeats, remarks, _afterthoughts(parsed), unsure]
    dropped = _that_explain_the_excess(parsed, suspects)
    if dropped is None:
        dropped = {*headings, *repeats, *remarks}
    if len(dropped) == len(units):
        return

    parsed.units = [unit for unit in units if unit not in dropped]
    for unit in dropped:
        parsed.not_units.update(unit.lines)
        is_understood = unit in headings or (unit in repeats and not unit.gear)
        if not is_understood:
            parsed.unread += unit.lines


def _refuse_two_lists(parsed: ParsedList) -> None:
    if parsed.points and parsed.unit_points > parsed.points * _TWO_LISTS_MULTIPLE:
        warlords = [unit for unit in parsed.units if unit.is_warlord and not unit.is_linked]
        if len(warlords) > 1:
            raise RosterError(limits.TWO_LISTS)


def _that_explain_the_excess(
    parsed: ParsedList, groups: Sequence[Sequence[ParsedUnit]]
) -> set[ParsedUnit] | None:
    """The units in the fewest groups without which the rest add up to the total."""
    if parsed.points is None:
        return None
    excess = parsed.unit_points - parsed.points
    for number_of_groups in range(len(groups) + 1):
        for chosen in combinations(groups, number_of_groups):
            units = {unit for group in chosen for unit in group}
            if sum(unit.points for unit in units) == excess:
                return units
    return None


def possible_subtotals(units: Sequence[ParsedUnit]) -> dict[ParsedUnit, Sequence[ParsedUnit]]:
    """Each bare, unknown name that costs just what the next few units do, with those units."""
    running_totals = list(accumulate(unit.points for unit in units))
    first_to_reach: dict[int, int] = {}
    for index, total in enumerate(running_totals):
        first_to_reach.setdefault(total, index)

    subtotals = {}
    for index, unit in enumerate(units):
        last_member = first_to_reach.get(running_totals[index] + unit.points, index)
        members = units[index + 1 : last_member + 1]
        if not members or unit.has_contents or unit.is_known:
            continue
        if len(members) > 1 or _is_heading_over(unit, members):
            subtotals[unit] = members
    return subtotals


def _is_heading_over(heading: ParsedUnit, members: Sequence[ParsedUnit]) -> bool:
    first = members[0]
    if heading.line.text == first.line.text:
        return False
    stands_out = (
        heading.line.indent < first.line.indent
        or (heading.name.isupper() and not first.name.isupper())
        or heading.line.text[0].isalnum() != first.line.text[0].isalnum()
    )
    names_them_all = all(stem(member.name) in stem(heading.name) for member in members)
    all_have_details = all(member.details for member in members)
    return stands_out or (len(members) > 1 and (names_them_all or all_have_details))


def _repeats(units: Sequence[ParsedUnit]) -> list[ParsedUnit]:
    """`Leading: Immortals (70 pts)` only points at a unit that has a title of its own too."""
    listed = Counter((normalise(unit.name), unit.points) for unit in units if not unit.is_linked)
    links = [unit for unit in units if unit.is_linked and not unit.details]
    return [link for link in links if listed[normalise(link.name), link.points]]


def _closing_remarks(parsed: ParsedList) -> list[ParsedUnit]:
    """Chatter under the last unit, in a list whose units are otherwise plain to see."""
    units = parsed.units
    if sum(unit.is_surely_a_unit for unit in units) < len(units) / 2:
        return []
    unread_numbers = {line.number for line in parsed.unread}
    remarks = []
    for unit in takewhile(lambda unit: not unit.is_surely_a_unit, reversed(units)):
        follows_chatter = unit.line.number - 1 in unread_numbers
        if unit.notes or is_a_sentence(unit.name) or (follows_chatter and _has_a_number(unit.name)):
            remarks.append(unit)
    return remarks


def _has_a_number(name: str) -> bool:
    """A number that stands alone, as in `Game 2`. No datasheet's name has one."""
    return any(word.isdecimal() for word in name.split())


def is_a_sentence(text: str) -> bool:
    """Whether it has more words in lower case, or longer ones, than a unit's name would."""
    words = [word for word in without_loadout(text).split() if word.isalpha() and word.islower()]
    return len(words) > 2 or any(len(word) > _LONGEST_SMALL_WORD for word in words)


def _afterthoughts(parsed: ParsedList) -> list[ParsedUnit]:
    """The units after the last unread line among them, such as `Maybe instead:`."""
    last_title = parsed.units[-1].line.number
    unread_above = [line.number for line in parsed.unread if line.number < last_title]
    last_remark = max(unread_above, default=last_title)
    return [unit for unit in parsed.units if unit.line.number > last_remark]


def make_up_the_shortfall(parsed: ParsedList) -> None:
    """Add the Enhancements' prices, or else copies of units, if the list then adds up exactly."""
    shortfall = parsed.shortfall or 0
    if shortfall <= 0:
        return
    enhancement_points = {unit: _enhancement_points(unit) for unit in parsed.units}
    copies = {unit: _copies(unit) for unit in parsed.units}
    if shortfall == sum(enhancement_points.values()):
        for unit, points in enhancement_points.items():
            unit.points += points
    elif shortfall == sum(unit.points * (number - 1) for unit, number in copies.items()):
        parsed.units = _multiplied(copies)


def _enhancement_points(unit: ParsedUnit) -> int:
    """What the Enhancements that are priced beneath a unit cost."""
    labelled = {part.name for part in unit.enhancements}
    unlabelled = {item.name for item in unit.items} | {part.name for part in unit.gear}
    points = 0
    for name in labelled | unlabelled:
        priced = prices.worded(name)
        if priced and (name in labelled or datasheets.find_enhancement(priced[0].before)):
            points += priced[0].points
    return points


def _copies(unit: ParsedUnit) -> int:
    """The 2 of `2x Doomsday Ark (200 pts)`, since no such unit has two models."""
    namesakes = datasheets.named(unit.name)
    if unit.size and namesakes and not any(datasheet.allows(unit.size) for datasheet in namesakes):
        return unit.size
    return 1


def _multiplied(copies: dict[ParsedUnit, int]) -> list[ParsedUnit]:
    if sum(copies.values()) > MAX_UNITS:
        raise RosterError(TOO_MANY_UNITS)
    units = []
    for unit, number in copies.items():
        size = unit.size if number == 1 else None
        units += [replace(unit, size=size) for _ in range(number)]
    return units
