"""Which of a unit's selections are models and weapons. Their `type` alone does not say."""

import re
from collections.abc import Sequence

from warledger.datasheets import Datasheet
from warledger.datasheets.names import noun, stem, without_loadout
from warledger.rosters.trees.figures import signed_count
from warledger.rosters.trees.tree import Node
from warledger.rosters.wargear import is_wargear, is_weapon_name

# `4 Crusaders` or `4x Crusader`.
_COUNTED = re.compile(r"(?P<number>[1-9]\d?)x? (?P<name>.+)")


def is_weapon(node: Node) -> bool:
    if node.profile_types:
        return any("weapon" in profile_type for profile_type in node.profile_types)
    if any(category.endswith(" Weapon") for category in node.categories):
        return True
    return is_weapon_name(node.name)


def models_of(unit: Node, datasheet: Datasheet | None) -> dict[Node, int]:
    """The selections that are models, and how many each stands for."""
    names = _ModelNames(unit, datasheet)
    models = (
        _models_by_type(unit, names, is_unit=True)
        or [node for node in unit.descendants() if node.statlines]
        or [node for node in unit.descendants() if names.is_bare_model(node)]
    )
    if unit not in models:
        models += _models_left_out(unit, models, names)
        is_one_model = datasheet is not None and datasheet.max_models == 1
        if not models or (is_one_model and _fights_beside(unit, models)):
            models.insert(0, unit)
    return {model: names.count(model) for model in models}


class _ModelNames:
    """What a unit's models are called, since older files keep their statlines on the unit."""

    def __init__(self, unit: Node, datasheet: Datasheet | None) -> None:
        statlines = [name for node in unit.walk() for name in node.statlines]
        on_the_datasheet = datasheet.model_names if datasheet else ()
        is_a_squad = unit.type != "model" or (datasheet is not None and datasheet.min_models > 1)
        # Whatever is inside a single model is its wargear, however it is named.
        names = [unit.name, *statlines, *on_the_datasheet] if is_a_squad else []
        self._keys = set(map(_key, names))
        self._nouns = set(map(noun, names))

    def has_a_models_name(self, node: Node) -> bool:
        return _key(node.name) in self._keys

    def is_bare_model(self, node: Node) -> bool:
        """A model's name, with no profile to say that it is anything else."""
        return not node.profile_types and self.has_a_models_name(node)

    def resembles_a_model(self, node: Node) -> bool:
        """`Biker w/ Chainsword`, for the statline `Space Marine Biker`."""
        return not node.profile_types and noun(node.name) in self._nouns and not is_weapon(node)

    def count(self, model: Node) -> int:
        """`4 Crusaders` is chosen once, and is four models."""
        match = _COUNTED.fullmatch(model.name)
        if match and model.number == 1 and self.has_a_models_name(model):
            return int(match["number"])
        return signed_count(model)


def _key(name: str) -> str:
    match = _COUNTED.fullmatch(name)
    return stem(without_loadout(match["name"] if match else name))


def _models_by_type(node: Node, names: _ModelNames, *, is_unit: bool = False) -> list[Node]:
    inner_models = [model for child in node.selections for model in _models_by_type(child, names)]
    if inner_models:
        # A model with models inside is their wrapper, unless it fights beside them.
        fights_too = node.type == "model" and node.statlines and _is_armed(node)
        return [node, *inner_models] if fights_too else inner_models
    is_model = node.type == "model" or (not is_unit and _is_a_mistyped_model(node, names))
    return [node] if is_model else []


def _is_a_mistyped_model(node: Node, names: _ModelNames) -> bool:
    if names.is_bare_model(node):
        return bool(node.selections or node.costs.get("pts"))
    return (bool(node.statlines) or names.resembles_a_model(node)) and _is_armed(node)


def _models_left_out(unit: Node, models: Sequence[Node], names: _ModelNames) -> list[Node]:
    """A sergeant with nothing to choose, or with a profile, beside the rest of the squad."""
    found = set(models)
    found_names = {_key(node.name) for node in (unit, *models)}
    return [
        node
        for node in unit.selections
        if names.has_a_models_name(node)
        and _key(node.name) not in found_names
        and not is_wargear(node.name)
        and found.isdisjoint(node.walk())
    ]


def _fights_beside(unit: Node, models: Sequence[Node]) -> bool:
    """Whether a character is a model itself, and the others are its drones or familiars."""
    own_names = {_key(name) for name in (unit.name, *unit.statlines)}
    is_among_them = any(_key(model.name) in own_names for model in models)
    return bool(unit.statlines) and _is_armed(unit) and not is_among_them


def _is_armed(node: Node) -> bool:
    return any(child.type != "model" and is_weapon(child) for child in node.selections)
