"""Labelled lines above or below the units, such as `+ DETACHMENT: Awakened Dynasty`."""

import re
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.armies import named_faction
from warledger.rosters.lines import Line
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.draft import Draft, Entry, Gear, faction_in_path
from warledger.rosters.texts.labels import Label

_BEARER = re.compile(r"(.+?) \((?:on )?([^()]*)\)")
_FIGURE = re.compile(r"(\D{1,50})(\d.*)")
_FACTIONS = re.compile(r" ?[,/+&(] ?| and ")
# A label alone on its line may have these values on the lines beneath.
_LISTED_BELOW = (Label.FACTION, Label.DETACHMENT)


def field(line: Line) -> tuple[Label | None, str]:
    if line.bullet == "&":
        return Label.ENHANCEMENT, line.content
    label, value = labels.labelled(line.text)
    figure = None if label else _FIGURE.match(line.text)
    if figure and labels.meaning(figure[1].rstrip("([ ")) is Label.TOTAL:
        return Label.TOTAL, figure[2]
    return label, value.strip("+=|* ")


def take_fields(draft: Draft) -> None:
    """Fill in, from the labelled lines that are still unread, what the format did not give."""
    reader = _Fields(draft)
    draft.unread = [line for line in draft.unread if not reader.take(line)]
    if draft.listed in reader.totals:
        draft.points = draft.listed
    elif draft.points is None and reader.totals:
        draft.points = max(reader.totals)  # any others are subtotals


class _Fields:
    def __init__(self, draft: Draft) -> None:
        self.totals: list[int] = []
        self._draft = draft
        self._claims = _Claims(draft.entries)
        self._has_faction = named_faction(draft.faction) is not None
        self._has_detachments = bool(draft.detachments)
        self._awaited: Label | None = None
        self._previous = 0

    def take(self, line: Line) -> bool:
        label, value = field(line)
        is_rule = not any(map(str.isalnum, line.text))
        follows = line.number == self._previous + 1
        self._previous = line.number
        if label is None and self._awaited and follows and not is_rule and ":" not in value:
            return self._take(line, self._awaited, syntax.undecorated(value))
        self._awaited = label if label in _LISTED_BELOW and not value else None
        if label is None:
            return is_rule
        return not any(map(str.isalnum, value)) or self._take(line, label, value)

    def _take(self, line: Line, label: Label, value: str) -> bool:
        match label:
            case Label.FACTION:
                return self._take_faction(value)
            case Label.DETACHMENT:
                self._take_detachments(line, value)
            case Label.TOTAL:
                total = syntax.total_in(value)
                self.totals += [total] if total else []
                return total is not None
            case Label.LIST_NAME:
                self._draft.name = self._draft.name or value
            case Label.WARLORD:
                return self._claims.settle(Gear(line, 1, "Warlord"), value)
            case Label.ENHANCEMENT:
                settled = [self._take_enhancement(line, one) for one in value.split("; ")]
                return all(settled)
            case _:
                return label is Label.SETTING
        return True

    def _take_faction(self, value: str) -> bool:
        """Of several, the first is the army's own, unless the next is its chapter."""
        parts = (faction_in_path(part.rstrip(")")) for part in _FACTIONS.split(value))
        named = list(filter(None, map(named_faction, parts)))
        if self._has_faction:
            return bool(named)
        if named:
            chapter = next((faction for faction in named if faction.parent is named[0]), None)
            self._draft.faction = (chapter or named[0]).name
            self._has_faction = True
        else:
            self._draft.faction = faction_in_path(value)
        return True

    def _take_detachments(self, line: Line, value: str) -> None:
        faction, dash, names = syntax.plain_dashes(value).rpartition(" - ")
        if dash and named_faction(faction_in_path(faction)):
            self._take_faction(faction)
            value = names
        # Under a detachment, `Detachment rule:` names its rule and not a second one.
        is_a_rule = "rule" in normalise(line.text.partition(":")[0]) and self._draft.detachments
        if not self._has_detachments and not is_a_rule:
            self._draft.add_detachments(value)

    def _take_enhancement(self, line: Line, value: str) -> bool:
        match = _BEARER.fullmatch(value)
        name, bearer = match.groups() if match else (value, "")
        return self._claims.settle(Gear(line, 1, name), bearer)


class _Claims:
    """Checks the header's Warlord and Enhancements against the body, which has the last word."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._said = {
            normalise(name)
            for entry in entries
            for things in (entry.gear, entry.enhancements, entry.items)
            for written in {thing.name for thing in things}
            for name in (written, *written.split(", "))
        }
        self._named: dict[str, list[Entry]] = {}
        for entry in entries:
            self._named.setdefault(normalise(entry.name), []).append(entry)

    def settle(self, claim: Gear, bearer: str) -> bool:
        if normalise(claim.name) in self._said:
            return True
        # The header's `Char2` can disagree with the body, so only a unique name will do.
        name = syntax.counted(bearer.rpartition(": ")[2])[1]
        meant = self._named.get(normalise(name), [])
        if len(meant) == 1:
            (meant[0].gear if claim.name == "Warlord" else meant[0].enhancements).append(claim)
        return len(meant) == 1
