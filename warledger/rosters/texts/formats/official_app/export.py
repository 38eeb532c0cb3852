"""An export as a whole: a header, units under headings, and a footer."""

from collections.abc import Sequence

from warledger.rosters.armies import evident_faction, named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import counts, labels, limits, prices
from warledger.rosters.texts.body import BodyReader
from warledger.rosters.texts.formats.official_app.composition import sort_items
from warledger.rosters.texts.formats.official_app.header import (
    has_a_round_price,
    is_battle_size,
    read_header,
    sole_faction,
)
from warledger.rosters.texts.models import is_equipment
from warledger.rosters.texts.parsed_list import ParsedList, ParsedUnit
from warledger.rosters.texts.titles import DEAREST_UNKNOWN_UNIT, read_title


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    battle_size_at = _find_battle_size(lines)
    start = _start_of_units(lines, battle_size_at)
    if start is None or not _has_the_apps_marks(lines, start, battle_size_at):
        return None
    if any(is_battle_size(line.text) for line in lines[start:]):
        raise RosterError(limits.TWO_LISTS)

    header = read_header(lines[:start])
    parsed = ParsedList(
        name=header.name,
        faction=header.faction,
        detachments=dict.fromkeys(header.detachments),
        points=header.points,
        unread=header.unread,
        labels_enhancements=True,
    )
    _AppReader(parsed).read(lines[start:])

    unit_names = [unit.name for unit in parsed.units]
    faction = header.faction or evident_faction(unit_names, header.detachments)
    if not faction and header.unknown_faction:
        parsed.faction = header.unknown_faction.text
        parsed.unread.remove(header.unknown_faction)
    sort_items(parsed, faction)
    return parsed


def _find_battle_size(lines: Sequence[TextLine]) -> int | None:
    """The index of the last one above the units, since a title or a remark may look the same."""
    found = None
    for index, line in enumerate(lines):
        if is_battle_size(line.text):
            found = index
        elif found is not None and _starts_with_a_count(line):
            break
    return found


def _starts_with_a_count(line: TextLine) -> bool:
    return line.content[:1].isdecimal() and counts.counted(line.content).number is not None


def _start_of_units(lines: Sequence[TextLine], battle_size_at: int | None) -> int | None:
    """The index of the first unit or heading. A header with nothing under it gives its length."""
    has_battle_size = battle_size_at is not None
    first = 0 if battle_size_at is None else battle_size_at + 1
    for index in range(first, min(len(lines), limits.MAX_UNREAD)):
        if _is_heading(lines[index]):
            if any(read_title(line.text) for line in lines[index : index + 4]):
                return index
        elif _is_first_unit(lines, index, is_under_battle_size=has_battle_size):
            return index
    return len(lines) if has_battle_size and len(lines) <= limits.MAX_UNREAD else None


def _is_heading(line: TextLine) -> bool:
    has_a_label = ":" in line.text[:-1]
    return labels.is_heading(line.text) and not has_a_label


def _is_first_unit(lines: Sequence[TextLine], index: int, *, is_under_battle_size: bool) -> bool:
    text = lines[index].text
    title = read_title(text)
    if title is None or labels.DETACHMENT_POINTS.search(text):
        return False
    if title.is_credible:
        return True
    if title.style != prices.IN_BRACKETS or title.marker:
        return False

    # With no battle size to go by, its bullets or the faction above tell it from the list's title.
    has_bullets = any(line.bullet in ("•", "-", "*") for line in lines[index + 1 : index + 2])
    is_under_the_faction = any(sole_faction(line.text) for line in lines[max(index - 2, 0) : index])
    has_a_units_price = title.points <= DEAREST_UNKNOWN_UNIT and not has_a_round_price(text)
    return is_under_battle_size or has_bullets or (is_under_the_faction and has_a_units_price)


def _has_the_apps_marks(lines: Sequence[TextLine], start: int, battle_size_at: int | None) -> bool:
    body = lines[start:]
    if any(map(_is_the_apps_footer, body)):
        return True
    if not prices.mostly_abbreviated(body):
        return battle_size_at is not None or _names_a_faction(lines[:start])
    # The app never writes `pts`, so a list that does needs the app's header whole.
    if battle_size_at is None:
        return False
    return _names_a_faction(lines[max(battle_size_at - 4, 0) : battle_size_at])


def _is_the_apps_footer(line: TextLine) -> bool:
    has_a_version = "Versi" in line.text  # Version, Versión, Versione
    return has_a_version and bool(labels.FOOTER.fullmatch(line.text))


def _names_a_faction(lines: Sequence[TextLine]) -> bool:
    return any(named_faction(line.text) for line in lines)


class _AppReader(BodyReader):
    def take_contents(self, unit: ParsedUnit, line: TextLine) -> bool:
        """The app counts everything, but for choices such as `Mark of Chaos: Khorne`."""
        count, name = counts.counted(line.content)
        if count and prices.bracketed(name):
            return False  # the app prices only units, so this line has run into the next
        first_name, _, _ = name.partition(",")
        if count or ": " in name or is_equipment(first_name, unit.name):
            return super().take_contents(unit, line)
        return False
