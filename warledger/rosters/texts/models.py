"""Telling models from wargear where a builder writes both alike, with or without indentation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rapidfuzz.distance import OSA

from warledger import datasheets
from warledger.datasheets.catalogue import Datasheet, catalogue
from warledger.datasheets.names import SHORTEST_WITH_A_TYPO, noun, stem, without_loadout
from warledger.rosters.texts import counts, labels, prices
from warledger.rosters.texts.parsed_list import Item, ParsedList
from warledger.rosters.wargear import is_wargear, sounds_like_wargear

DEAREST_WARGEAR = 45

# `1 Sergeant and 9 Troopers` is the name of an option, with its models beneath.
_COMPOSITION = re.compile(r"\d+ \D+ and \d+ \D+")
_COMMA_OR_AND = re.compile(r", | and ")


def is_model_name(name: str) -> bool:
    """Whether any datasheet has a model of this name."""
    return stem(name) in catalogue().model_stems


def is_model_of(text: str, unit_name: str) -> bool:
    """Whether text such as `9x Boy` names models of a unit whose faction is not known yet."""
    name = counts.loosely_counted(text).name
    return any(models.is_own(name) for models in _models_in_any_faction(unit_name))


def is_plainly_a_model(name: str, unit_name: str) -> bool:
    """For a name with a count and wargear, which can also be a turret or a set of options."""
    if _COMPOSITION.fullmatch(name):
        return False
    if is_model_of(name, unit_name):
        return True
    is_one_model = any(datasheet.max_models == 1 for datasheet in datasheets.named(unit_name))
    return not (is_one_model or "," in without_loadout(name) or is_wargear(name))


def is_equipment(text: str, unit_name: str) -> bool:
    """Whether the text is something that the unit can hold: wargear, models or an Enhancement."""
    priced = prices.worded(text)
    count, name = counts.loosely_counted(priced[0].before if priced else text)
    if labels.is_warlord(name) or is_wargear(name) or is_model_of(name, unit_name):
        return True
    if count and sounds_like_wargear(name):
        return True
    return datasheets.find_enhancement(name) is not None


def wargear_series(text: str) -> list[tuple[int, str]]:
    """Like `counts.series`, but an Enhancement whose name has a comma stays whole."""
    series: list[tuple[int, str]] = []
    for count, name in counts.series(text):
        if series:
            last_count, last_name = series[-1]
            rejoined = f"{last_name}, {name}"
            if datasheets.find_enhancement(rejoined):
                series[-1] = (last_count, rejoined)
                continue
        series.append((count, name))
    return series


@lru_cache(maxsize=256)
def _models_in_any_faction(unit_name: str) -> list["UnitModels"]:
    namesakes = datasheets.named(unit_name)
    if not namesakes:
        return [UnitModels(unit_name, None)]
    return [UnitModels(unit_name, datasheet) for datasheet in namesakes]


class UnitModels:
    """Knows what one unit's models may be called, and so which of its items they are."""

    def __init__(self, unit_name: str, datasheet: Datasheet | None) -> None:
        model_names = datasheet.model_names if datasheet else ()
        weapons = datasheet.weapons if datasheet else ()
        names = [without_loadout(name) for name in (unit_name, *model_names)]
        self._stems = set(map(stem, names)) - set(map(stem, weapons))
        self._nouns = set(map(noun, names))
        self._is_one_model = datasheet is not None and datasheet.max_models == 1
        self._datasheet = datasheet

    def is_own(self, name: str) -> bool:
        """Whether one of this unit's models has the name, give or take a typo."""
        key = stem(without_loadout(name))
        if key in self._stems:
            return True
        if len(key) < SHORTEST_WITH_A_TYPO:
            return False
        return any(OSA.distance(key, own, score_cutoff=1) <= 1 for own in self._stems)

    def is_a_known_model(self, name: str) -> bool:
        """Whether it is one of this unit's models or, if the unit may be a squad, any other's."""
        is_another_units = is_model_name(name) and not is_wargear(name)
        return self.is_own(name) or (is_another_units and not self._is_one_model)

    def among(
        self, items: Sequence[Item], parsed: ParsedList, *, other_models: int = 0
    ) -> list[Item]:
        """The items that are models, and not wargear or a label over several models.

        `other_models` counts those that the unit's other lines plainly give.
        """
        if parsed.shows_depth:
            models = self._among_nested(items, parsed)
        else:
            models = self._among_flat(items, parsed)
        size = other_models + _count(models)
        if not size:
            return models
        carriers = _other_carriers(items, models)
        if parsed.counts_every_model:
            carriers = [item for item in carriers if item.count]
        return models + self._models_among_carriers(carriers, size)

    def _among_nested(self, items: Sequence[Item], parsed: ParsedList) -> list[Item]:
        models: list[Item] = []
        parent = None  # the model that the item is nested under
        for item, below in zip_longest(items, items[1:]):
            if parent and item.depth <= parent.depth:
                parent = None
            if parsed.counts_every_model and item.count is None:
                continue
            if parent is None:
                has_children = below is not None and below.depth > item.depth
                if self._is_model(item, carries_gear=has_children or item.is_armed):
                    models.append(item)
                    parent = item
            elif self._is_named_as_own(item) and not parent.is_armed:
                models[-1] = item  # the parent was only a label over its models
                parent = item
        return models

    def _among_flat(self, items: Sequence[Item], parsed: ParsedList) -> list[Item]:
        models: list[Item] = []
        unarmed_above = None  # a model on the line above, with no wargear on that line
        for item, below in zip_longest(items, items[1:]):
            if parsed.counts_every_model and item.count is None:
                is_model = False
            elif unarmed_above and self._is_named_as_own(item):
                is_model = True
                if unarmed_above.count is None:
                    models.pop()  # it was only a label over its models
            else:
                opens_gear = not unarmed_above and below is not None and is_wargear(below.name)
                is_model = self._is_model(item, carries_gear=opens_gear or item.is_armed)

            if is_model:
                models.append(item)
            unarmed_above = item if is_model and not item.is_armed else None
        return models

    def _is_named_as_own(self, item: Item) -> bool:
        return "," not in item.name and self.is_own(item.name)

    def _is_model(self, item: Item, *, carries_gear: bool) -> bool:
        name = without_loadout(item.name)
        if "," in name or ":" in name or _COMPOSITION.fullmatch(name):
            return False
        if self.is_own(name):
            return True
        if is_wargear(name) or is_wargear(item.name):
            return False
        if is_model_name(name):
            return item.is_armed or not self._is_one_model
        if self._is_one_model or sounds_like_wargear(name):
            return False
        names_its_loadout = name != item.name
        return carries_gear or names_its_loadout or noun(name) in self._nouns

    def _models_among_carriers(self, carriers: list[Item], size: int) -> list[Item]:
        """Of the items that hold wargear as the unit's models do, those that are models too."""
        if self._datasheet is None:
            return []
        if self._is_one_model:  # its companion may be one that a later edition dropped
            return [item for item in carriers if not sounds_like_wargear(item.name)]
        # Some squads' models are named after nothing but their weapons.
        are_needed = size < self._datasheet.min_models or any(map(_is_a_loadout, carriers))
        if are_needed and self._datasheet.allows(size + _count(carriers)):
            return carriers
        return []


def _count(models: Sequence[Item]) -> int:
    return sum(model.count or 1 for model in models)


def _other_carriers(items: Sequence[Item], models: Sequence[Item]) -> list[Item]:
    """The outermost items that have wargear on their line or beneath it, and no models."""
    known_models = set(models)
    carriers = []
    for group in _outermost_groups(items):
        head, *nested = group
        has_gear = head.is_armed or nested
        if has_gear and ":" not in head.name and known_models.isdisjoint(group):
            carriers.append(head)
    return carriers


def _outermost_groups(items: Sequence[Item]) -> list[list[Item]]:
    """Each outermost item, followed by those that are nested under it."""
    outermost = min((item.depth for item in items), default=0)
    groups: list[list[Item]] = []
    for item in items:
        if item.depth == outermost:
            groups.append([item])
        elif groups:
            groups[-1].append(item)
    return groups


def _is_a_loadout(item: Item) -> bool:
    """`4x Chainfist and combi-bolter`. With no count, it may be what the whole squad chose."""
    names = _COMMA_OR_AND.split(item.name)
    return bool(item.count) and len(names) > 1 and all(map(is_wargear, names))
