"""Labelled lines above or below the units, such as `+ DETACHMENT: Awakened Dynasty`."""

import re
from collections import defaultdict
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.armies import named_faction, named_factions
from warledger.rosters.lines import TextLine
from warledger.rosters.texts import counts, labels, prices
from warledger.rosters.texts.labels import Label, Labelled
from warledger.rosters.texts.parsed_list import (
    WARLORD,
    ParsedList,
    ParsedUnit,
    Part,
    faction_in_path,
)
from warledger.rosters.texts.punctuation import is_only_punctuation, plain_dashes, undecorated

# `Veil of Darkness (on Char1: Overlord)`.
_ENHANCEMENT_AND_BEARER = re.compile(r"(?P<name>.+?) \((?:on )?(?P<bearer>[^()]*)\)")
# `Total 1995 pts`, with no colon.
_WORDS_THEN_NUMBER = re.compile(r"(?P<words>\D{1,50})(?P<number>\d.*)")
# Between the factions in `Space Marines (Salamanders) + Imperial Agents`.
_FACTION_SEPARATOR = re.compile(r" ?[,/+&(] ?| and ")
# One of these alone on its line may have its values on the lines beneath.
_LABELS_OVER_A_LIST = (Label.FACTION, Label.DETACHMENT)


def read_field(line: TextLine) -> Labelled:
    # New Recruit's header continues its list of Enhancements on lines that start with `&`.
    if line.bullet == "&":
        return Labelled(Label.ENHANCEMENT, line.content)
    label, value = labels.labelled(line.text)
    match = None if label else _WORDS_THEN_NUMBER.match(line.text)
    if match and labels.meaning(match["words"].rstrip("([ ")) is Label.TOTAL:
        return Labelled(Label.TOTAL, match["number"])
    return Labelled(label, value.strip("+=|* "))


def names_the_faction(line: TextLine) -> bool:
    return read_field(line).label is Label.FACTION


def take_fields(parsed: ParsedList) -> None:
    """Fill in, from the labelled lines that are still unread, what the format did not give."""
    reader = _FieldReader(parsed)
    still_unread = []
    for line in parsed.unread:
        if not reader.take(line):
            still_unread.append(line)
    parsed.unread = still_unread

    if parsed.unit_points in reader.totals:
        parsed.points = parsed.unit_points
    elif parsed.points is None and reader.totals:
        parsed.points = max(reader.totals)  # any others are subtotals


class _FieldReader:
    """Each `take` method puts what it understands in the parsed list, and says whether it did."""

    def __init__(self, parsed: ParsedList) -> None:
        self.totals: list[int] = []
        self._parsed = parsed
        self._bearers = _Bearers(parsed.units)
        self._has_faction = named_faction(parsed.faction) is not None
        self._had_detachments = bool(parsed.detachments)
        self._label_above: Label | None = None
        self._last_line_number = 0

    def take(self, line: TextLine) -> bool:
        label, value = read_field(line)
        is_divider = is_only_punctuation(line.text)
        is_next_line = line.number == self._last_line_number + 1
        self._last_line_number = line.number

        is_bare_value = label is None and not is_divider and ":" not in value
        if self._label_above and is_next_line and is_bare_value:
            return self._take_value(line, self._label_above, undecorated(value))

        self._label_above = label if label in _LABELS_OVER_A_LIST and not value else None
        if label is None:
            return is_divider
        return is_only_punctuation(value) or self._take_value(line, label, value)

    def _take_value(self, line: TextLine, label: Label, value: str) -> bool:
        match label:
            case Label.FACTION:
                return self._take_faction(value)
            case Label.DETACHMENT:
                self._take_detachments(line, value)
                return True
            case Label.TOTAL:
                return self._take_total(value)
            case Label.LIST_NAME:
                self._parsed.name = self._parsed.name or value
                return True
            case Label.WARLORD:
                return self._bearers.give(Part(line, 1, WARLORD), value)
            case Label.ENHANCEMENT:
                taken = [self._take_enhancement(line, written) for written in value.split("; ")]
                return all(taken)
        return label is Label.SETTING

    def _take_faction(self, value: str) -> bool:
        """Of several factions the first is the army's own, unless another is its chapter."""
        parts = _FACTION_SEPARATOR.split(value)
        factions = named_factions(faction_in_path(part.rstrip(")")) for part in parts)
        if self._has_faction:
            return bool(factions)
        if factions:
            self._parsed.faction = factions[0].or_its_chapter_among(factions).name
            self._has_faction = True
        else:
            self._parsed.faction = faction_in_path(value)
        return True

    def _take_detachments(self, line: TextLine, value: str) -> None:
        faction, dash, names = plain_dashes(value).rpartition(" - ")
        if dash and named_faction(faction_in_path(faction)):
            self._take_faction(faction)
            value = names
        # Under a detachment, `Detachment rule:` names its rule and not a second detachment.
        written_label, _, _ = line.text.partition(":")
        names_a_rule = "rule" in normalise(written_label) and self._parsed.detachments
        if not (self._had_detachments or names_a_rule):
            self._parsed.add_detachments(value)

    def _take_total(self, value: str) -> bool:
        total = prices.total_in(value)
        if total:
            self.totals.append(total)
        return total is not None

    def _take_enhancement(self, line: TextLine, value: str) -> bool:
        if match := _ENHANCEMENT_AND_BEARER.fullmatch(value):
            return self._bearers.give(Part(line, 1, match["name"]), match["bearer"])
        return self._bearers.give(Part(line, 1, value), "")


class _Bearers:
    """Gives units the Warlord and Enhancements that the header names and their own lines do not."""

    def __init__(self, units: Sequence[ParsedUnit]) -> None:
        self._units_by_name: defaultdict[str, list[ParsedUnit]] = defaultdict(list)
        self._already_held: set[str] = set()
        for unit in units:
            self._units_by_name[normalise(unit.name)].append(unit)
            names = {part.name for part in unit.gear + unit.enhancements}
            names |= {item.name for item in unit.items}
            for name in names:
                self._already_held.update(map(normalise, [name, *name.split(", ")]))

    def give(self, part: Part, bearer: str) -> bool:
        """False if no unit has the part, and the bearer's name does not single one out."""
        if normalise(part.name) in self._already_held:
            return True
        # The header's `Char2:` can disagree with the body's, so only the name counts.
        _, _, written_name = bearer.rpartition(": ")
        namesakes = self._units_by_name[normalise(counts.counted(written_name).name)]
        if len(namesakes) != 1:
            return False
        (unit,) = namesakes
        if part.name == WARLORD:
            unit.gear.append(part)
        else:
            unit.enhancements.append(part)
        return True
