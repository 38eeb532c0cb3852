"""BattleScribe's text: `++ Force (faction) ++`, `+ Section +`, and a leading dot a depth."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from warledger import datasheets
from warledger.rosters.lines import Line
from warledger.rosters.texts import general, syntax
from warledger.rosters.texts.draft import Draft, Entry, Item, faction_in_path, refuse_a_second_list
from warledger.rosters.texts.sections import SectionedBody

_ROSTER = re.compile(r"\+\+\+ (.+) \+\+\+")
_FORCE = re.compile(r"\+\+ (.+) \+\+")
_SECTION = re.compile(r"\+ (.+) \+")
_TOTAL = re.compile(r"\+\+ Total: .*")
_CATALOGUE = re.compile(r"\(([^()]+)\)")
_COST = re.compile(r"(?:pts|PL)\]")
_DOTS = re.compile(r"(?:\. )*")
_PROFILES = ("Unit:", "Weapon:", "Ranged Weapons:", "Melee Weapons:", "Psyker:", "Transport:")


class _BattleScribeBody(SectionedBody):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.bullets.add(".")
        self._faction = ""

    def is_footer(self, line: Line) -> bool:
        if _TOTAL.fullmatch(line.text):
            self.draft.points = syntax.points_in(line.text)
            return True
        return super().is_footer(line)

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        if force := _FORCE.fullmatch(line.text):
            named = _CATALOGUE.findall(syntax.without_costs(force[1]))
            self._faction = faction_in_path(named[-1]) if named else ""
            self.open_section("")
        elif section := _SECTION.fullmatch(line.text):
            self.open_section(section[1])
        else:
            return super().heading(line, below)
        return True

    def title(self, line: Line) -> Entry | None:
        entry = super().title(line)
        if entry:
            entry.faction = self._faction
        return entry

    def take(self, entry: Entry, line: Line) -> bool:
        return syntax.undecorated(line.text).startswith(_PROFILES) or super().take(entry, line)

    def detail(self, entry: Entry, line: Line) -> bool:
        dots = _DOTS.match(line.text)
        depth = dots.end() // 2 if dots else 0
        text = line.text[depth * 2 :]
        if not depth:
            return bool(line.bullet) and super().detail(entry, line)
        head, _, gear = text.partition(": ")
        count, name = syntax.counted(head)
        if len(name) == 1:  # `B: 1 banner, 7 swords` is the name of an option
            name = text
            gear = ""
        entry.items.append(Item(line, count, name, depth, armed=bool(gear)))
        self.add_gear(entry, line, gear)  # already the total for all these models
        return True


def _unwrap(entry: Entry) -> None:
    """An entry may be only a slot, such as `Dynastic Advisor`, for the one unit beneath it."""
    held = [item for item in entry.items if item.depth == 1]
    if len(held) != 1 or held[0].count or datasheets.is_known(entry.name):
        return
    name = syntax.without_costs(held[0].name)
    sheets = datasheets.named(name)
    has_its_price = syntax.points_in(held[0].name) == entry.points
    if any(has_its_price or "CHARACTER" in sheet.keywords for sheet in sheets):
        entry.name = name


def read(lines: Sequence[Line]) -> Draft | None:
    forces = [index for index, line in enumerate(lines) if _FORCE.fullmatch(line.text)]
    sections = [index for index, line in enumerate(lines) if _SECTION.fullmatch(line.text)]
    has_depth = any(b.bullet == "." and _COST.search(a.text) for a, b in pairwise(lines))
    if not (has_depth or (forces and sections)):
        return None
    refuse_a_second_list([line for line in lines if _TOTAL.fullmatch(line.text)])
    forces = [index for index in forces if not _TOTAL.fullmatch(lines[index].text)]
    catalogues = [index for index in forces if _CATALOGUE.search(lines[index].text)]
    start = (catalogues or forces or sections or [general.start_of_units(lines)])[0]
    start = general.first_known_unit(lines, start)

    draft = Draft(unread=list(lines[:start]), shows_depth=True)
    if start and (title := _ROSTER.fullmatch(lines[start - 1].text)):
        draft.unread.pop()
        draft.name = syntax.without_tags(title[1])
        draft.points = syntax.points_in(title[1])
    _BattleScribeBody(draft).read(lines[start:])
    for entry in draft.entries:
        _unwrap(entry)
    if draft.points is None:
        draft.points = sum(syntax.points_in(lines[index].text) or 0 for index in forces) or None

    spent: Counter[str] = Counter()
    for entry in draft.entries:
        spent[entry.faction] += entry.points
    draft.faction = max(spent, key=spent.__getitem__, default="")
    return draft
