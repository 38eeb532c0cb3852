"""WarOrgan's text, with wargear in running prose.

My list [155 points]
Necrons
Battle Size: Incursion (1000 point limit)
Immortals [70 points]
• 5 Immortal with Close combat weapon and Gauss blaster
"""

import re
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.names import split_series
from warledger.rosters.armies import named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import labels, layout, limits, prices
from warledger.rosters.texts.body import BodyReader
from warledger.rosters.texts.counts import Counted
from warledger.rosters.texts.models import UnitModels
from warledger.rosters.texts.parsed_list import ParsedList, ParsedUnit, Part, faction_in_path
from warledger.rosters.wargear import is_wargear

_BATTLE_SIZE = re.compile(r"Battle Size: .*", re.IGNORECASE)
_FOOTER = re.compile(r"Created with WarOrgan.*", re.IGNORECASE)
_SETTING = re.compile(
    r"(?P<label>Battle Size|Detachment|Force Disposition)s?: ?(?P<value>.*)", re.IGNORECASE
)
# `5 Immortal` or `2x Gauss flayer array`.
_COUNTED = re.compile(r"(?P<number>[1-9]\d{0,8})x? (?P<name>.+)")
_SEPARATOR = re.compile(r"( ?, | and | AND )")


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    battle_sizes = layout.indexes_matching(_BATTLE_SIZE, lines)
    has_its_footer = layout.indexes_matching(_FOOTER, lines)
    if not (has_its_footer or (battle_sizes and _has_its_prices(lines))):
        return None
    if len(battle_sizes) > 1:
        raise RosterError(limits.TWO_LISTS)
    settings = battle_sizes or layout.indexes_matching(_SETTING, lines)
    start = settings[0] if settings else 0

    parsed = ParsedList(unread=list(lines[:start]))
    _take_faction(parsed)
    _take_list_title(parsed)
    _WarOrganReader(parsed).read(lines[start:])
    return parsed


def _has_its_prices(lines: Sequence[TextLine]) -> bool:
    return any(line.text.lower().endswith(" points]") and not line.bullet for line in lines)


def _take_faction(parsed: ParsedList) -> None:
    """The faction, and any chapter under it, are the last lines above the settings."""
    header = parsed.unread
    while header and named_faction(header[-1].text) and not prices.bracketed(header[-1].text):
        line = header.pop()
        parsed.faction = parsed.faction or faction_in_path(line.text)
    if parsed.faction or len(header) < 2:
        return
    # A faction that we do not know shows by standing right under the list's title.
    above, last = header[-2:]
    if prices.bracketed(above.text) and not prices.bracketed(last.text):
        parsed.faction = faction_in_path(header.pop().text)


def _take_list_title(parsed: ParsedList) -> None:
    if parsed.unread and (price := prices.bracketed(parsed.unread[-1].text)):
        parsed.unread.pop()
        parsed.name = price.before
        parsed.points = price.points


class _WarOrganReader(BodyReader):
    def take_heading(self, line: TextLine) -> bool:
        if setting := _SETTING.fullmatch(line.text):
            if setting["label"].lower() == "detachment":
                self.parsed.add_detachments(setting["value"])
            return True
        # Players name their own groups of units, so only what is below it tells a heading.
        is_only_a_name = not (line.bullet or ":" in line.text or prices.bracketed(line.text))
        if is_only_a_name and self.is_above_a_bulleted_unit():
            self.heading_keywords = labels.heading_keywords(line.text) or ()
            return True
        return super().take_heading(line)

    def take_contents(self, unit: ParsedUnit, line: TextLine) -> bool:
        number, text = _counted(line.content)
        model, gear = _split_model_from_gear(text) if number else ("", "")
        first_gear = _SEPARATOR.split(gear)[0]
        if not (is_wargear(first_gear) or self.looks_like_contents(unit, line)):
            return False

        if number and self._is_model(unit, model, is_armed=bool(gear)):
            unit.models.append(Part(line, number, model))
            _add_gear(unit, line, gear, models=number)
        else:
            _add_gear(unit, line, line.content, models=1)
        return True

    def _is_model(self, unit: ParsedUnit, name: str, *, is_armed: bool) -> bool:
        if is_armed and "," not in name and not is_wargear(name):
            return True
        datasheet = datasheets.find(unit.name, self.parsed.faction)
        return UnitModels(unit.name, datasheet).is_own(name)


def _counted(text: str) -> Counted:
    match = _COUNTED.fullmatch(text)
    return Counted(int(match["number"]), match["name"]) if match else Counted(None, text)


def _split_model_from_gear(text: str) -> tuple[str, str]:
    """A `With` inside a name has a capital. If all is in capitals, the last one is not a name's."""
    if " with " not in text and " WITH " in text:
        model, _, gear = text.rpartition(" WITH ")
    else:
        model, _, gear = text.partition(" with ")
    return model, gear


def _add_gear(unit: ParsedUnit, line: TextLine, series: str, models: int) -> None:
    for written in split_series(series, _SEPARATOR, _is_one_name):
        if written:
            number, name = _counted(written)
            unit.gear.append(Part(line, models * (number or 1), name))


def _is_one_name(text: str) -> bool:
    return is_wargear(text) or datasheets.find_enhancement(text) is not None
