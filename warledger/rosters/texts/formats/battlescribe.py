"""BattleScribe's text, in which each leading dot is one level of nesting.

+++ My list (Warhammer 40,000 10th Edition) [155pts] +++
++ Army Roster (Xenos - Necrons) [155pts] ++
+ Battleline +
Immortals [70pts]
. 5x Immortal: 5x Close combat weapon, 5x Gauss blaster
++ Total: [155pts] ++
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from warledger import datasheets
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import contents, counts, layout, limits, prices
from warledger.rosters.texts.parsed_list import Item, ParsedList, ParsedUnit, faction_in_path
from warledger.rosters.texts.punctuation import undecorated, without_costs, without_tags
from warledger.rosters.texts.sections import SectionReader, total_of_forces

_ROSTER = re.compile(r"\+\+\+ (?P<title>.+) \+\+\+")
_FORCE = re.compile(r"\+\+ (?P<title>.+) \+\+")
_SECTION = re.compile(r"\+ (?P<title>.+) \+")
_TOTAL = re.compile(r"\+\+ Total: .*")
# The `(Xenos - Necrons)` in a force's title.
_CATALOGUE = re.compile(r"\((?P<path>[^()]+)\)")
# The end of `[70pts]` or `[4 PL]`.
_COST = re.compile(r"(?:pts|PL)\]")
_PROFILE_LABELS = ("Unit:", "Weapon:", "Ranged Weapons:", "Melee Weapons:", "Psyker:", "Transport:")


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    forces = layout.indexes_matching(_FORCE, lines)
    sections = layout.indexes_matching(_SECTION, lines)
    if not ((forces and sections) or _has_dots_under_a_price(lines)):
        return None
    totals = layout.indexes_matching(_TOTAL, lines)
    if len(totals) > 1:
        raise RosterError(limits.TWO_LISTS)
    forces = [index for index in forces if index not in totals]
    start = layout.first_known_unit(lines, _first_heading(lines, forces, sections))

    parsed = ParsedList(unread=list(lines[:start]), shows_depth=True)
    if start > 0 and (roster := _ROSTER.fullmatch(lines[start - 1].text)):
        parsed.unread.pop()
        parsed.name = without_tags(roster["title"])
        parsed.points = prices.points_in(roster["title"])

    _BattleScribeReader(parsed).read(lines[start:])
    for unit in parsed.units:
        unit.name = _unit_in_slot(unit) or unit.name
    if parsed.points is None:
        parsed.points = total_of_forces(lines[index] for index in forces)
    parsed.faction = _faction_with_most_points(parsed.units)
    return parsed


def _has_dots_under_a_price(lines: Sequence[TextLine]) -> bool:
    return any(below.bullet == "." and _COST.search(line.text) for line, below in pairwise(lines))


def _first_heading(lines: Sequence[TextLine], forces: list[int], sections: list[int]) -> int:
    with_a_catalogue = [index for index in forces if _CATALOGUE.search(lines[index].text)]
    headings = with_a_catalogue or forces or sections
    return headings[0] if headings else layout.start_of_units(lines)


def _unit_in_slot(slot: ParsedUnit) -> str:
    """The name of the one unit beneath a title that is only a slot, such as `Dynastic Advisor`."""
    children = [item for item in slot.items if item.depth == 1]
    if len(children) != 1 or slot.is_known:
        return ""
    (child,) = children
    if child.count:
        return ""
    name = without_costs(child.name)
    has_the_slots_price = prices.points_in(child.name) == slot.points
    for datasheet in datasheets.named(name):
        if has_the_slots_price or "CHARACTER" in datasheet.keywords:
            return name
    return ""


def _faction_with_most_points(units: Sequence[ParsedUnit]) -> str:
    points: Counter[str] = Counter()
    for unit in units:
        points[unit.faction] += unit.points
    return max(points, key=lambda faction: points[faction], default="")


class _BattleScribeReader(SectionReader):
    def __init__(self, parsed: ParsedList) -> None:
        super().__init__(parsed)
        self.bullets.add(".")
        self._faction = ""  # of the force being read

    def take_footer(self, line: TextLine) -> bool:
        if _TOTAL.fullmatch(line.text):
            self.parsed.points = prices.points_in(line.text)
            return True
        return super().take_footer(line)

    def take_heading(self, line: TextLine) -> bool:
        if force := _FORCE.fullmatch(line.text):
            paths = _CATALOGUE.findall(without_costs(force["title"]))
            self._faction = faction_in_path(paths[-1]) if paths else ""
            self.open_section("")
            return True
        if section := _SECTION.fullmatch(line.text):
            self.open_section(section["title"])
            return True
        return super().take_heading(line)

    def read_unit(self, line: TextLine) -> ParsedUnit | None:
        unit = super().read_unit(line)
        if unit:
            unit.faction = self._faction
        return unit

    def take_detail(self, unit: ParsedUnit, line: TextLine) -> bool:
        is_a_profile = undecorated(line.text).startswith(_PROFILE_LABELS)
        return is_a_profile or super().take_detail(unit, line)

    def take_contents(self, unit: ParsedUnit, line: TextLine) -> bool:
        text = line.text
        depth = 0
        while text.startswith(". "):
            text = text.removeprefix(". ")
            depth += 1
        if not depth:
            return bool(line.bullet) and super().take_contents(unit, line)

        counted_name, _, gear = text.partition(": ")
        count, name = counts.counted(counted_name)
        if len(name) == 1:  # `B: 1 banner, 7 swords` is the name of an option
            name = text
            gear = ""
        unit.items.append(Item(line, count, name, depth, is_armed=bool(gear)))
        contents.add_gear(unit, line, gear)  # already the total for all these models
        return True
