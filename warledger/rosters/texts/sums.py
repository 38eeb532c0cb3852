"""Squaring the units with the list's total.

Subtotals, repeats and remarks are priced like units, and are set aside. The total has the last
word, and without one only a line that looks the part goes. A total that is higher can show that
a line stands for several units, or that its price leaves something out.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, combinations, takewhile

from warledger import datasheets
from warledger.datasheets.names import normalise, stem, without_loadout
from warledger.rosters.roster import MAX_UNITS, RosterError
from warledger.rosters.texts import limits, syntax
from warledger.rosters.texts.draft import Draft, Entry, refuse_a_second_list

_TWO_LISTS = 1.5  # times the total of one
_LONGEST_SMALL_WORD = 3  # `of`, `the`


def make_up_the_total(draft: Draft) -> None:
    """Change nothing unless the units then add up exactly."""
    shortfall = draft.shortfall or 0
    if shortfall <= 0:
        return
    extras = {entry: _extras(entry) for entry in draft.entries}
    copies = {entry: _copies(entry) for entry in draft.entries}
    if shortfall == sum(extras.values()):
        for entry, points in extras.items():
            entry.points += points
    elif shortfall == sum(entry.points * (number - 1) for entry, number in copies.items()):
        if sum(copies.values()) > MAX_UNITS:
            raise RosterError(limits.TOO_MANY_UNITS)
        draft.entries = []
        for entry, number in copies.items():
            entry.size = entry.size if number == 1 else None
            draft.entries += [replace(entry) for _ in range(number)]


def _extras(entry: Entry) -> int:
    """What the Enhancements that are priced beneath a unit cost."""
    written = {item.name for item in entry.items} | {thing.name for thing in entry.gear}
    labelled = {thing.name for thing in entry.enhancements}
    return sum(
        price.points
        for name in written | labelled
        for price in syntax.worded_prices(name)[:1]
        if name in labelled or datasheets.find_enhancement(price.name)
    )


def _copies(entry: Entry) -> int:
    """The 2 of `2x Doomsday Ark (200 pts)`, since no such unit has two models."""
    sheets = datasheets.named(entry.name)
    if entry.size and sheets and not any(sheet.allows(entry.size) for sheet in sheets):
        return entry.size
    return 1


def set_aside(draft: Draft) -> None:
    entries = draft.entries
    if draft.points and draft.listed > draft.points * _TWO_LISTS:
        refuse_a_second_list([entry for entry in entries if entry.is_warlord and not entry.linked])
    subtotals = possible_subtotals(entries)
    plain = [entry for entry, members in subtotals.items() if _heads(entry, members)]
    repeats = _repeats(entries)
    remarks = _remarks(draft)
    doubtful = [entry for entry in entries if not entry.is_surely_a_unit]

    groups = [plain, list(subtotals), repeats, remarks, _afterthoughts(draft), doubtful]
    surplus = _explaining(draft, groups)
    if surplus is None:
        surplus = {*plain, *repeats, *remarks}
    if len(surplus) == len(entries):
        return
    draft.entries = [entry for entry in entries if entry not in surplus]
    for entry in surplus:
        draft.no_units.update([entry.line, *entry.details])
        if entry not in plain and (entry not in repeats or entry.gear):
            draft.unread += [entry.line, *entry.details]


def possible_subtotals(entries: Sequence[Entry]) -> dict[Entry, Sequence[Entry]]:
    """Each entry with nothing of a unit about it whose price is that of the units after it."""
    running = list(accumulate(entry.points for entry in entries))
    reached = {total: index for index, total in reversed(list(enumerate(running)))}
    found = {}
    for index, entry in enumerate(entries):
        end = reached.get(running[index] + entry.points, index)
        members = entries[index + 1 : end + 1]
        is_bare = not entry.has_contents and not datasheets.is_known(entry.name)
        if members and is_bare and (len(members) > 1 or _heads(entry, members)):
            found[entry] = members
    return found


def _heads(entry: Entry, members: Sequence[Entry]) -> bool:
    """Whether the line is written as a heading over these units."""
    first = members[0]
    if entry.line.text == first.line.text:
        return False
    names_them = len(members) > 1 and all(stem(unit.name) in stem(entry.name) for unit in members)
    stands_out = (
        entry.line.indent < first.line.indent
        or (entry.name.isupper() and not first.name.isupper())
        or entry.line.text[0].isalnum() != first.line.text[0].isalnum()
    )
    return names_them or stands_out or (len(members) > 1 and all(m.details for m in members))


def _repeats(entries: Sequence[Entry]) -> list[Entry]:
    """`Leading: Immortals (70 pts)` only points at a unit that is also listed in its own place."""
    listed = Counter((normalise(entry.name), entry.points) for entry in entries if not entry.linked)
    return [
        e for e in entries if e.linked and not e.details and listed[normalise(e.name), e.points]
    ]


def _remarks(draft: Draft) -> list[Entry]:
    """Chatter under the last unit, in a list whose units are otherwise plain to see."""
    entries = draft.entries
    if sum(entry.is_surely_a_unit for entry in entries) * 2 < len(entries):
        return []
    last = takewhile(lambda entry: not entry.is_surely_a_unit, reversed(entries))
    unread = {line.number for line in draft.unread}
    return [
        entry
        for entry in last
        if entry.notes
        or is_a_sentence(entry.name)
        or (entry.line.number - 1 in unread and _has_a_figure(entry))
    ]


def _has_a_figure(entry: Entry) -> bool:
    """A number that stands alone, as in `Game 2`. No datasheet's name has one."""
    return any(word.isdecimal() for word in entry.name.split())


def is_a_sentence(text: str) -> bool:
    lower = [word for word in without_loadout(text).split() if word.isalpha() and word.islower()]
    return len(lower) > 2 or any(len(word) > _LONGEST_SMALL_WORD for word in lower)


def _afterthoughts(draft: Draft) -> list[Entry]:
    """The units after a line such as `Maybe instead:`."""
    end = draft.entries[-1].line.number
    remark = max((line.number for line in draft.unread if line.number < end), default=end)
    return [entry for entry in draft.entries if entry.line.number > remark]


def _explaining(draft: Draft, groups: Sequence[Sequence[Entry]]) -> set[Entry] | None:
    """The fewest groups of entries without which the rest add up to the total."""
    if (shortfall := draft.shortfall) is None:
        return None
    for number in range(len(groups) + 1):
        for chosen in combinations(groups, number):
            surplus = {entry for group in chosen for entry in group}
            if sum(entry.points for entry in surplus) == -shortfall:
                return surplus
    return None
