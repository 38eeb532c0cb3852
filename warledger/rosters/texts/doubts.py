"""The one check that every text passes: was it understood, or only half?

A total that is off proves nothing alone, since players trim lists and apps add them up wrongly.
A list is refused only when one of its own lines shows a unit lost, doubled or of the wrong size.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from warledger import datasheets
from warledger.rosters.lines import Line
from warledger.rosters.roster import MAX_POINTS, RosterError, RosterUnit
from warledger.rosters.texts import syntax
from warledger.rosters.texts.draft import Draft, Entry
from warledger.rosters.texts.models import is_model_of
from warledger.rosters.texts.sums import is_a_sentence, possible_subtotals
from warledger.rosters.texts.titles import read_title, unit_ending

_JOINED = re.compile(r" (?:\+|&|and|leading|led by) ")
_MULTIPLIED = re.compile(r"(?:\d+ ?[x×] ?)?\d+x? (.+)")
_MOST_NAMED = 5
_LONGEST_QUOTE = 80
_CHEAPEST_UNIT = 45  # or else the dearest wargear
_MOST_REMARKS = 3  # with a price in them
_TWO_COPIES = 1.5  # times the price of one


def refuse_if_half_understood(draft: Draft, units: Sequence[RosterUnit]) -> None:
    doubts = {
        "Looks like a unit, but could not be read as one": _lost_units(draft),
        "Counts models that could not be placed in a unit": _lost_models(draft),
        "Could be one unit or several": _several(draft, units),
        "Could be a unit, a subtotal or a remark": _unproven(draft),
    }
    found = [f"{doubt}: {quoted}." for doubt, lines in doubts.items() if (quoted := _quote(lines))]
    if found:
        raise RosterError(
            f"Only part of this list was understood. {' '.join(found)} Remove such lines, or write "
            "each unit on a line of its own, as in “10x Necron Warriors (90 pts)”."
        )


def _lost_units(draft: Draft) -> Iterator[Line]:
    shortfall = draft.shortfall
    if shortfall == 0:
        return
    first = draft.entries[0].line.number
    last = draft.entries[-1].line.number
    unread = [line for line in draft.unread if line not in draft.no_units]
    details = [line for entry in draft.entries for line in entry.details]
    for lines in (unread, details):
        priced = {line: points for line in lines if (points := _points(line))}
        if shortfall and shortfall >= _CHEAPEST_UNIT:
            together = sum(priced.values()) == shortfall
            yield from (line for line, points in priced.items() if together or points == shortfall)
    room = MAX_POINTS if shortfall is None else shortfall
    dear = [line for line in unread if _CHEAPEST_UNIT <= _points(line) <= room]
    if len(dear) > _MOST_REMARKS:
        yield from dear
    for line in unread:
        if _is_lost(line, shortfall, is_among_units=first < line.number < last):
            yield line
        if (shortfall or 0) > 0 and line.number > first and _names_a_unit(line):
            yield line
    if shortfall is None or shortfall > 0:
        for entry in draft.entries:
            yield from (line for line in (entry.line, *entry.details) if _hides_a_unit(entry, line))


def _is_lost(line: Line, shortfall: int | None, *, is_among_units: bool) -> bool:
    title = read_title(line.text)
    if title and title.is_credible:
        return is_among_units or shortfall is None or title.points <= shortfall
    could_be_missing = shortfall is None or _points(line) <= shortfall
    is_priced = syntax.priced(line.text) is not None and _points(line) >= _CHEAPEST_UNIT
    is_a_whole_list = len(syntax.worded_prices(line.text)) > _MOST_NAMED
    return could_be_missing and (is_a_whole_list or (is_among_units and is_priced))


def _points(line: Line) -> int:
    return sum(price.points for price in syntax.worded_prices(line.text) if not price.added)


def _names_a_unit(line: Line) -> bool:
    is_bare = not line.bullet and not syntax.POINTS.search(line.text)
    return is_bare and datasheets.is_known(syntax.counted(line.text)[1])


def _hides_a_unit(entry: Entry, line: Line) -> bool:
    """`Overlord (85 pts), Immortals (70 pts)` would be read as the first alone."""
    for price in syntax.worded_prices(line.text)[:_MOST_NAMED]:
        unit = unit_ending(price.name.rstrip(" -:"), f"({price.points} pts)")
        before = price.name.removesuffix(unit).strip()
        # With no more than a bullet before it, such a name is one of the unit's models.
        is_inside = any(map(str.isalpha, before))
        is_another = line is not entry.line or syntax.POINTS.search(before)
        if unit and is_inside and is_another and not is_model_of(unit, entry.name):
            return not before.endswith(":")
    return False


def _lost_models(draft: Draft) -> Iterator[Line]:
    starts = [entry.line.number for entry in draft.entries]
    for line in draft.unread:
        count, name = syntax.counted(syntax.undecorated(line.text))
        if count and line not in draft.no_units and (index := bisect(starts, line.number)):
            above = draft.entries[index - 1]
            if above.size is None and is_model_of(name, above.name):
                yield line


def _several(draft: Draft, units: Sequence[RosterUnit]) -> Iterator[Line]:
    for entry, unit in zip(draft.entries, units, strict=True):
        sheet = unit.datasheet
        if sheet is None:
            names = (syntax.plainly_counted(name)[1] for name in _JOINED.split(entry.name))
            if sum(map(datasheets.is_known, names)) > 1 or _is_multiplied(entry):
                yield entry.line
        elif 1 < unit.models == entry.size and not sheet.allows(unit.models) and sheet.prices:
            is_dear = entry.points >= sheet.prices[0].points * _TWO_COPIES
            is_too_few = unit.models < sheet.min_models and is_dear
            is_one_model = sheet.max_models == 1 and "EPIC HERO" not in sheet.keywords
            counts_models = entry.has_contents or draft.counts_every_model
            is_contradicted = unit.models < sheet.min_models and _lists_more_models(entry)
            if is_contradicted or (not counts_models and (is_too_few or is_one_model)):
                yield entry.line


def _lists_more_models(entry: Entry) -> bool:
    """As when `2x Immortals` has `5x Immortal` beneath it."""
    counts = [model.count for model in entry.models]
    counts += [item.count or 1 for item in entry.items if is_model_of(item.name, entry.name)]
    return max(counts, default=0) > (entry.size or 0)


def _is_multiplied(entry: Entry) -> bool:
    """As in `2x10 Immortals`."""
    match = _MULTIPLIED.fullmatch(entry.name)
    return match is not None and datasheets.is_known(match[1])


def _unproven(draft: Draft) -> Iterator[Line]:
    """Not among translated names, where one will cost what the next two do by chance."""
    known = sum(datasheets.is_known(entry.name) for entry in draft.entries)
    shortfall = draft.shortfall
    if (shortfall is None or shortfall < 0) and known * 2 > len(draft.entries):
        subtotals = possible_subtotals(draft.entries)
        for entry in draft.entries:
            if not entry.is_surely_a_unit and (entry in subtotals or is_a_sentence(entry.name)):
                yield entry.line


def _quote(lines: Iterator[Line]) -> str:
    texts = list(dict.fromkeys(line.text for line in lines))
    quoted = [f"“{text[:_LONGEST_QUOTE]}”" for text in texts[:_MOST_NAMED]]
    more = len(texts) - len(quoted)
    return ", ".join(quoted) + (f" and {more:,} more" if more else "")
