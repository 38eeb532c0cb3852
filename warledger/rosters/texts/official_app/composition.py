"""Telling a unit's models from its wargear, when both are written `5x Name`."""

from collections.abc import Sequence
from itertools import pairwise

from warledger.rosters.catalogue import Datasheet, catalogue
from warledger.rosters.lines import Line
from warledger.rosters.names import stem
from warledger.rosters.texts.draft import Item


class _Vocabulary:
    """What a name alone says about an item of one unit."""

    def __init__(self, unit: str, datasheet: Datasheet | None) -> None:
        models, weapons = (datasheet.model_names, datasheet.weapons) if datasheet else ((), ())
        self._own_models = set(map(stem, (unit, *models))) - set(map(stem, weapons))
        self._may_be_a_squad = datasheet is None or datasheet.max_models != 1

    def is_own_model(self, item: Item) -> bool:
        return stem(item.name) in self._own_models

    def is_wargear(self, item: Item) -> bool:
        return stem(item.name) in catalogue().wargear_stems and not self.is_own_model(item)

    def is_model(self, item: Item) -> bool:
        elsewhere = self._may_be_a_squad and stem(item.name) in catalogue().model_stems
        return self.is_own_model(item) or (elsewhere and not self.is_wargear(item))


def split_models(
    items: Sequence[Item], unit: str, datasheet: Datasheet | None, *, bullets_open_groups: bool
) -> tuple[list[Item], list[Item]]:
    """The models and the wargear, by the best evidence that survived pasting."""
    vocabulary = _Vocabulary(unit, datasheet)
    models = _by_nesting(items, vocabulary)
    if not models and bullets_open_groups:
        models = _by_groups(items, vocabulary)
    if not models:
        models = [item for item in items if vocabulary.is_model(item)]
    counted = set(models)
    return models, [item for item in items if item not in counted]


def _by_nesting(items: Sequence[Item], vocabulary: _Vocabulary) -> list[Item]:
    """A model has its wargear beneath it, further in or under another kind of bullet."""
    if not items:
        return []
    top = items[0].line

    def is_nested(line: Line) -> bool:
        return line.indent > top.indent or line.bullet != top.bullet

    carriers = {
        item
        for item, below in pairwise(items)
        if not is_nested(item.line) and below.line.bullet and is_nested(below.line)
    }
    if not carriers:
        return []
    return [
        item
        for item in items
        if item in carriers or (not is_nested(item.line) and vocabulary.is_own_model(item))
    ]


def _by_groups(items: Sequence[Item], vocabulary: _Vocabulary) -> list[Item]:
    """Where only a group's first line has a bullet, a model is a lone line above a group.

    Read from the bottom, because the unit's own wargear, such as an Ammo Runt, is a lone
    line above the first model.
    """
    models: list[Item] = []
    for item, below in reversed(list(pairwise(items))):
        alone = item.line.bullet and below.line.bullet
        above_wargear = not models or models[-1] is not below
        if alone and above_wargear and not vocabulary.is_wargear(item):
            models.append(item)
    return models
