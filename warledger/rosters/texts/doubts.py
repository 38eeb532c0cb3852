"""The one check that every text passes: was it understood, or only half?

A total that is off proves nothing alone, since players trim lists and apps add them up wrongly.
A list is refused only when one of its own lines shows a unit lost, doubled or of the wrong size.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence

from warledger import datasheets
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import MAX_POINTS, RosterError, RosterUnit
from warledger.rosters.texts import counts, prices
from warledger.rosters.texts.models import is_model_of
from warledger.rosters.texts.parsed_list import ParsedList, ParsedUnit
from warledger.rosters.texts.punctuation import has_letters, undecorated
from warledger.rosters.texts.titles import read_title, unit_at_the_end
from warledger.rosters.texts.totals import is_a_sentence, possible_subtotals

# Between the units of `Overlord + Immortals` or `Overlord leading Immortals`.
_BETWEEN_UNITS = re.compile(r" (?:\+|&|and|leading|led by) ")
# `2x10 Immortals`, or the `10 Immortals` that is left of it once the `2x` is read as a size.
_MULTIPLIED = re.compile(r"(?:\d+ ?[x×] ?)?\d+x? (?P<name>.+)")

_CHEAPEST_UNIT = 45  # or else the dearest wargear
_MOST_PRICED_REMARKS = 3
_MOST_PRICES_IN_A_LINE = 5
_TWO_COPIES_MULTIPLE = 1.5  # of the price of one
_MOST_QUOTED = 5
_LONGEST_QUOTE = 80


def refuse_if_half_understood(parsed: ParsedList, roster_units: Sequence[RosterUnit]) -> None:
    doubts = {
        "Looks like a unit, but could not be read as one": _lost_units(parsed),
        "Counts models that could not be placed in a unit": _lost_models(parsed),
        "Could be one unit or several": _one_or_several(parsed, roster_units),
        "Could be a unit, a subtotal or a remark": _unproven_units(parsed),
    }
    sentences = []
    for doubt, lines in doubts.items():
        if quotes := _quote(lines):
            sentences.append(f"{doubt}: {quotes}.")
    if sentences:
        raise RosterError(
            f"Only part of this list was understood. {' '.join(sentences)} Remove such lines, or "
            "write each unit on a line of its own, as in “10x Necron Warriors (90 pts)”."
        )


def _quote(lines: Iterable[TextLine]) -> str:
    texts = list(dict.fromkeys(line.text for line in lines))
    quotes = ", ".join(f"“{text[:_LONGEST_QUOTE]}”" for text in texts[:_MOST_QUOTED])
    if len(texts) > _MOST_QUOTED:
        return f"{quotes} and {len(texts) - _MOST_QUOTED:,} more"
    return quotes


def _lost_units(parsed: ParsedList) -> Iterator[TextLine]:
    shortfall = parsed.shortfall
    if shortfall == 0:
        return
    unread = [line for line in parsed.unread if line not in parsed.not_units]
    details = [line for unit in parsed.units for line in unit.details]

    if shortfall is not None and shortfall >= _CHEAPEST_UNIT:
        yield from _lines_that_cost(shortfall, unread)
        yield from _lines_that_cost(shortfall, details)
    yield from _too_many_to_be_remarks(unread, shortfall)
    yield from _unread_titles(parsed, unread)
    if shortfall is None or shortfall > 0:
        for unit in parsed.units:
            yield from (line for line in unit.lines if _hides_another_unit(unit, line))


def _points(line: TextLine) -> int:
    return sum(price.points for price in prices.worded(line.text) if not price.is_extra)


def _lines_that_cost(points: int, lines: Sequence[TextLine]) -> list[TextLine]:
    """All the priced lines if together they cost this much, or else each that does by itself."""
    priced = [line for line in dict.fromkeys(lines) if _points(line)]
    if sum(map(_points, priced)) == points:
        return priced
    return [line for line in priced if _points(line) == points]


def _too_many_to_be_remarks(unread: Sequence[TextLine], shortfall: int | None) -> list[TextLine]:
    most = MAX_POINTS if shortfall is None else shortfall
    priced_as_units = [line for line in unread if _CHEAPEST_UNIT <= _points(line) <= most]
    return priced_as_units if len(priced_as_units) > _MOST_PRICED_REMARKS else []


def _unread_titles(parsed: ParsedList, unread: Sequence[TextLine]) -> Iterator[TextLine]:
    shortfall = parsed.shortfall
    is_short = shortfall is not None and shortfall > 0
    first_title = parsed.units[0].line.number
    last_title = parsed.units[-1].line.number
    for line in unread:
        is_among_units = first_title < line.number < last_title
        has_lost_its_price = is_short and line.number > first_title and _is_only_a_unit_name(line)
        if has_lost_its_price or _is_a_priced_unit(line, shortfall, is_among_units=is_among_units):
            yield line


def _is_a_priced_unit(line: TextLine, shortfall: int | None, *, is_among_units: bool) -> bool:
    title = read_title(line.text)
    if title and title.is_credible:
        return is_among_units or shortfall is None or title.points <= shortfall
    if shortfall is not None and _points(line) > shortfall:
        return False
    has_a_units_price = prices.bracketed(line.text) is not None and _points(line) >= _CHEAPEST_UNIT
    is_a_whole_list = len(prices.worded(line.text)) > _MOST_PRICES_IN_A_LINE
    return is_a_whole_list or (is_among_units and has_a_units_price)


def _is_only_a_unit_name(line: TextLine) -> bool:
    if line.bullet or prices.has_points(line.text):
        return False
    return datasheets.is_known(counts.counted(line.text).name)


def _hides_another_unit(unit: ParsedUnit, line: TextLine) -> bool:
    """`Overlord (85 pts), Immortals (70 pts)` would be read as the first alone."""
    for price in prices.worded(line.text)[:_MOST_PRICES_IN_A_LINE]:
        name = unit_at_the_end(price.before.rstrip(" -:"), f"({price.points} pts)")
        before = price.before.removesuffix(name).strip()
        # With no more than a bullet before it, such a name is one of the unit's models.
        if not name or not has_letters(before):
            continue
        is_its_own_name = line is unit.line and not prices.has_points(before)
        if not is_its_own_name and not is_model_of(name, unit.name):
            return not before.endswith(":")
    return False


def _lost_models(parsed: ParsedList) -> Iterator[TextLine]:
    title_numbers = [unit.line.number for unit in parsed.units]
    for line in parsed.unread:
        count, name = counts.counted(undecorated(line.text))
        units_above = bisect(title_numbers, line.number)
        if count and units_above and line not in parsed.not_units:
            unit = parsed.units[units_above - 1]
            if unit.size is None and is_model_of(name, unit.name):
                yield line


def _one_or_several(parsed: ParsedList, roster_units: Sequence[RosterUnit]) -> Iterator[TextLine]:
    for unit, roster_unit in zip(parsed.units, roster_units, strict=True):
        datasheet = roster_unit.datasheet
        if datasheet is None:
            if _names_several_units(unit.name):
                yield unit.line
        elif roster_unit.models == unit.size and _size_may_count_units(unit, datasheet, parsed):
            yield unit.line


def _names_several_units(text: str) -> bool:
    names = [counts.loosely_counted(piece).name for piece in _BETWEEN_UNITS.split(text)]
    if sum(map(datasheets.is_known, names)) > 1:
        return True
    match = _MULTIPLIED.fullmatch(text)
    return match is not None and datasheets.is_known(match["name"])


def _size_may_count_units(
    unit: ParsedUnit, datasheet: datasheets.Datasheet, parsed: ParsedList
) -> bool:
    """As the 2 of `2x Immortals` may, since that datasheet has no such size."""
    size = unit.size or 1
    if size == 1 or datasheet.allows(size) or not datasheet.prices:
        return False
    is_too_small = size < datasheet.min_models
    if is_too_small and _most_models_on_a_line(unit) > size:
        return True
    if unit.has_contents or parsed.counts_every_model:
        return False
    costs_as_several = unit.points >= datasheet.prices[0].points * _TWO_COPIES_MULTIPLE
    is_one_model = datasheet.max_models == 1 and "EPIC HERO" not in datasheet.keywords
    return is_one_model or (is_too_small and costs_as_several)


def _most_models_on_a_line(unit: ParsedUnit) -> int:
    numbers = [model.count for model in unit.models]
    numbers += [item.count or 1 for item in unit.items if is_model_of(item.name, unit.name)]
    return max(numbers, default=0)


def _unproven_units(parsed: ParsedList) -> Iterator[TextLine]:
    shortfall = parsed.shortfall
    total_has_room_for_all = shortfall is not None and shortfall >= 0
    # Among translated names, one will cost what the next two do by chance.
    is_translated = sum(unit.is_known for unit in parsed.units) <= len(parsed.units) / 2
    if total_has_room_for_all or is_translated:
        return
    subtotals = possible_subtotals(parsed.units)
    for unit in parsed.units:
        if not unit.is_surely_a_unit and (unit in subtotals or is_a_sentence(unit.name)):
            yield unit.line
