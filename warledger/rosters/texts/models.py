"""Telling models from wargear where a builder writes both alike, with or without indentation."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from warledger import datasheets
from warledger.datasheets.catalogue import Datasheet, catalogue
from warledger.datasheets.names import SHORTEST_WITH_A_TYPO, noun, stem, without_loadout
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.draft import Draft, Item

DEAREST_WARGEAR = 45
_COMPOSITION = re.compile(r"\d+ \D+ and \d+ \D+")


def is_wargear(name: str) -> bool:
    return stem(name) in catalogue().wargear_stems


def is_model_of(text: str, unit: str) -> bool:
    """Whether text such as `9x Boy` names models of a unit whose faction is not known yet."""
    name = syntax.plainly_counted(text)[1]
    return any(models.is_own(name) for models in _namesakes(unit))


def is_plainly_a_model(name: str, unit: str) -> bool:
    """For a name with a count and wargear, which can also be a turret or a set of options."""
    if _counts_its_models(name):
        return False
    if is_model_of(name, unit):
        return True
    is_alone = any(sheet.max_models == 1 for sheet in datasheets.named(unit))
    return not (is_alone or "," in without_loadout(name) or is_wargear(name))


def _counts_its_models(name: str) -> bool:
    """`1 Sergeant and 9 Troopers` is the name of an option, with its models beneath."""
    return _COMPOSITION.fullmatch(name) is not None


def is_equipment(text: str, unit: str) -> bool:
    """Whether the text is something that the unit can hold: wargear, models or an Enhancement."""
    prices = syntax.worded_prices(text)
    count, name = syntax.plainly_counted(prices[0].name if prices else text)
    if labels.is_warlord(name) or is_wargear(name) or is_model_of(name, unit):
        return True
    if count and catalogue().sounds_like_wargear(name):
        return True
    return datasheets.find_enhancement(name) is not None


def things_in(listed: str) -> list[tuple[int, str]]:
    """A series of wargear, in which an Enhancement's name may hold a comma."""
    things: list[tuple[int, str]] = []
    for count, name in syntax.series(listed):
        if things and datasheets.find_enhancement(whole := f"{things[-1][1]}, {name}"):
            things[-1] = (things[-1][0], whole)
        else:
            things.append((count, name))
    return things


@lru_cache(maxsize=256)
def _namesakes(unit: str) -> list["Models"]:
    return [Models(unit, sheet) for sheet in datasheets.named(unit)] or [Models(unit, None)]


class Models:
    """What one unit's models may be called."""

    def __init__(self, unit: str, datasheet: Datasheet | None) -> None:
        models = datasheet.model_names if datasheet else ()
        weapons = datasheet.weapons if datasheet else ()
        names = [without_loadout(name) for name in (unit, *models)]
        self._stems = set(map(stem, names)) - set(map(stem, weapons))
        self._nouns = set(map(noun, names))
        self._alone = datasheet is not None and datasheet.max_models == 1
        self._datasheet = datasheet

    def is_own(self, name: str) -> bool:
        key = stem(without_loadout(name))
        return key in self._stems or (
            len(key) >= SHORTEST_WITH_A_TYPO
            and any(OSA.distance(key, own, score_cutoff=1) <= 1 for own in self._stems)
        )

    def is_a_known_model(self, name: str) -> bool:
        """One of this unit's or, if it may be a squad, of any other's."""
        is_anothers = stem(name) in catalogue().model_stems and not is_wargear(name)
        return self.is_own(name) or (is_anothers and not self._alone)

    def among(self, items: Sequence[Item], draft: Draft, *, already: int = 0) -> list[Item]:
        """The items that are models, and not wargear or a label over several models.

        `already` counts the models that the unit's other lines plainly give.
        """
        found = self._by_name(items, draft)
        size = already + _count(found)
        others = [
            item for item in _carriers(items, found) if item.count or not draft.counts_every_model
        ]
        return found + self._missed(others, size) if size else found

    def _missed(self, carriers: Sequence[Item], size: int) -> list[Item]:
        """Of the lines that hold wargear as the unit's models do, those that are models too."""
        if self._datasheet is None:
            return []
        if self._alone:  # its companion may be one that a later edition dropped
            return [item for item in carriers if not catalogue().sounds_like_wargear(item.name)]
        # Some squads' models are named after nothing but their weapons.
        is_shown = size < self._datasheet.min_models or any(map(_is_a_loadout, carriers))
        return (
            list(carriers) if is_shown and self._datasheet.allows(size + _count(carriers)) else []
        )

    def _by_name(self, items: Sequence[Item], draft: Draft) -> list[Item]:
        nested = draft.shows_depth
        found: list[Item] = []
        holder = None  # the model that the line is written under
        for item, below in zip(items, [*items[1:], None], strict=False):
            if holder and (item.depth <= holder.depth if nested else holder.armed):
                holder = None
            own = "," not in item.name and self.is_own(item.name)
            if draft.counts_every_model and item.count is None:
                is_model = False
            elif holder and (own or nested):
                is_model = own and not holder.armed
                if is_model and (nested or holder.count is None):
                    found.pop()  # it was a label
            else:
                carries = below and (below.depth > item.depth if nested else is_wargear(below.name))
                is_model = self._is_model(
                    item, carries=(bool(carries) and not holder) or item.armed
                )
            if is_model:
                found.append(item)
                holder = item
            elif not nested:
                holder = None  # without indentation, only the next line is surely the model's
        return found

    def _is_model(self, item: Item, *, carries: bool) -> bool:
        name = without_loadout(item.name)
        if "," in name or ":" in name or _counts_its_models(name):
            return False
        if self.is_own(name):
            return True
        if is_wargear(name) or is_wargear(item.name):
            return False
        if stem(name) in catalogue().model_stems:
            return item.armed or not self._alone
        if self._alone or catalogue().sounds_like_wargear(name):
            return False
        return carries or name != item.name or noun(name) in self._nouns


def _count(models: Sequence[Item]) -> int:
    return sum(model.count or 1 for model in models)


def _carriers(items: Sequence[Item], models: Sequence[Item]) -> list[Item]:
    """The outermost items that have wargear on their line or beneath it, and no models."""
    outermost = min((item.depth for item in items), default=0)
    groups: list[list[Item]] = []
    for item in items:
        if item.depth == outermost:
            groups.append([item])
        elif groups:
            groups[-1].append(item)
    known = set(models)
    armed = (group for group in groups if group[0].armed or len(group) > 1)
    return [group[0] for group in armed if known.isdisjoint(group) and ":" not in group[0].name]


def _is_a_loadout(item: Item) -> bool:
    """`4x Chainfist and combi-bolter`. With no count, it may be what the whole squad chose."""
    parts = re.split(", | and ", item.name)
    return bool(item.count) and len(parts) > 1 and all(map(is_wargear, parts))
