"""Which of a unit's selections are models and weapons. Their `type` alone does not say."""

import re
from collections.abc import Sequence

from warledger.datasheets.catalogue import Datasheet, catalogue
from warledger.datasheets.names import noun, stem, without_loadout
from warledger.rosters.trees.figures import signed_count
from warledger.rosters.trees.tree import Node

_COUNTED = re.compile(r"([1-9]\d?)x? (.+)")


def has_statline(node: Node) -> bool:
    return bool(node.statlines)


def is_weapon(node: Node) -> bool:
    if node.profile_types:
        return any("weapon" in kind for kind in node.profile_types)
    if any(name.endswith(" Weapon") for name in node.categories):
        return True
    return stem(node.name) in catalogue().weapon_stems


def models_of(unit: Node, datasheet: Datasheet | None) -> dict[Node, int]:
    """The selections that are models, and how many each stands for.

    Each `number` here is a total, already multiplied by that of the selections above.
    """
    names = _Names(unit, datasheet)
    inside = [node for node in unit.walk() if node is not unit]
    models = (
        _typed(unit, names, is_unit=True)
        or [node for node in inside if has_statline(node)]
        or [node for node in inside if names.is_exactly(node)]
    )
    if unit not in models:
        models += _left_out(unit, models, names)
        is_one_model = datasheet is not None and datasheet.max_models == 1
        if not models or (is_one_model and _fights_beside(unit, models)):
            models.insert(0, unit)
    return {model: names.count(model) for model in models}


def _key(name: str) -> str:
    counted = _COUNTED.fullmatch(name)
    return stem(without_loadout(counted[2] if counted else name))


class _Names:
    """What a unit's models are called, since older files keep their statlines on the unit."""

    def __init__(self, unit: Node, datasheet: Datasheet | None) -> None:
        listed = [name for node in unit.walk() for name in node.statlines]
        known = datasheet.model_names if datasheet else ()
        is_a_squad = unit.type != "model" or (datasheet is not None and datasheet.min_models > 1)
        # Whatever is inside a single model is its wargear, however it is named.
        names = [unit.name, *listed, *known] if is_a_squad else []
        self._keys = set(map(_key, names))
        self._nouns = set(map(noun, names))

    def __contains__(self, node: Node) -> bool:
        return _key(node.name) in self._keys

    def is_exactly(self, node: Node) -> bool:
        return not node.profile_types and node in self

    def is_like(self, node: Node) -> bool:
        """`Biker w/ Chainsword`, for the statline `Space Marine Biker`."""
        return not node.profile_types and noun(node.name) in self._nouns and not is_weapon(node)

    def count(self, model: Node) -> int:
        """`4 Crusaders` is chosen once, and is four models."""
        counted = _COUNTED.fullmatch(model.name)
        if counted and model.number == 1 and model in self:
            return int(counted[1])
        return signed_count(model)


def _typed(node: Node, names: _Names, *, is_unit: bool = False) -> list[Node]:
    inner = [model for child in node.selections for model in _typed(child, names)]
    if not inner:
        return [node] if node.type == "model" or (not is_unit and _is_mistyped(node, names)) else []
    # A model with models inside is their wrapper, unless it fights beside them.
    if node.type == "model" and has_statline(node) and _is_armed(node):
        return [node, *inner]
    return inner


def _is_mistyped(node: Node, names: _Names) -> bool:
    if names.is_exactly(node):
        return bool(node.selections or node.costs.get("pts"))
    return (has_statline(node) or names.is_like(node)) and _is_armed(node)


def _left_out(unit: Node, models: Sequence[Node], names: _Names) -> list[Node]:
    """A sergeant with nothing to choose, or with a profile, beside the rest of the squad."""
    found = set(models)
    counted = {_key(node.name) for node in (unit, *models)}
    return [
        node
        for node in unit.selections
        if node in names
        and _key(node.name) not in counted
        and stem(node.name) not in catalogue().wargear_stems
        and found.isdisjoint(node.walk())
    ]


def _fights_beside(unit: Node, models: Sequence[Node]) -> bool:
    """Whether a character is a model itself, and the others are its drones or familiars."""
    own = {_key(name) for name in (unit.name, *unit.statlines)}
    return has_statline(unit) and _is_armed(unit) and all(_key(m.name) not in own for m in models)


def _is_armed(node: Node) -> bool:
    return any(child.type != "model" and is_weapon(child) for child in node.selections)
