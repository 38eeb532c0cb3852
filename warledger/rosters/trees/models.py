"""Which of a unit's selections are models and weapons. Their `type` alone does not say."""

from warledger.rosters.catalogue import Datasheet, catalogue
from warledger.rosters.names import noun, stem, without_loadout
from warledger.rosters.trees.tree import Node


def has_statline(node: Node) -> bool:
    return bool(node.statlines)


def is_weapon(node: Node) -> bool:
    if node.profile_types:
        return any("weapon" in kind for kind in node.profile_types)
    if any(name.endswith(" Weapon") for name in node.categories):
        return True
    return stem(node.name) in catalogue().weapon_stems


def models_of(unit: Node, datasheet: Datasheet | None) -> list[Node]:
    """Each `number` here is a total, already multiplied by that of the selections above."""
    names = _Names(unit, datasheet)
    inside = [node for node in unit.walk() if node is not unit]
    return (
        _typed(unit, names, is_unit=True)
        or [node for node in inside if has_statline(node)]
        or [node for node in inside if names.is_exactly(node)]
        or [unit]
    )


class _Names:
    """What a unit's models are called, since older files keep their statlines on the unit."""

    def __init__(self, unit: Node, datasheet: Datasheet | None) -> None:
        listed = [name for node in unit.walk() for name in node.statlines]
        known = datasheet.model_names if datasheet else ()
        names = [without_loadout(name) for name in (unit.name, *listed, *known)]
        # Whatever is inside a single model is its wargear, however it is named.
        self._stems = set() if unit.type == "model" else set(map(stem, names))
        self._nouns = set() if unit.type == "model" else set(map(noun, names))

    def is_exactly(self, node: Node) -> bool:
        return not node.profile_types and stem(without_loadout(node.name)) in self._stems

    def is_like(self, node: Node) -> bool:
        """`Biker w/ Chainsword`, for the statline `Space Marine Biker`."""
        return not node.profile_types and noun(node.name) in self._nouns and not is_weapon(node)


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


def _is_armed(node: Node) -> bool:
    return any(child.type != "model" and is_weapon(child) for child in node.selections)
