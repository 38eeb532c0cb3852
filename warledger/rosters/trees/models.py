"""Which of a unit's selections are models and weapons. Their `type` alone does not say."""

from warledger.rosters.catalogue import catalogue
from warledger.rosters.names import stem
from warledger.rosters.trees.tree import Node

_MODEL_PROFILES = {"unit", "model"}


def has_statline(node: Node) -> bool:
    return not _MODEL_PROFILES.isdisjoint(node.profile_types)


def is_weapon(node: Node) -> bool:
    if node.profile_types:
        return any("weapon" in kind for kind in node.profile_types)
    if any(name.endswith(" Weapon") for name in node.categories):
        return True
    return stem(node.name) in catalogue().weapon_stems


def models_of(unit: Node) -> list[Node]:
    """Each `number` here is a total, already multiplied by that of the selections above."""
    return (
        _typed(unit)
        or [node for node in unit.walk() if node is not unit and has_statline(node)]
        or [unit]
    )


def _typed(node: Node, *, is_unit: bool = True) -> list[Node]:
    inner = [model for child in node.selections for model in _typed(child, is_unit=False)]
    if not inner:
        mistyped = not is_unit and has_statline(node) and _is_armed(node)
        return [node] if node.type == "model" or mistyped else []
    # A model with models inside is their wrapper, unless it fights beside them.
    if node.type == "model" and has_statline(node) and _is_armed(node):
        return [node, *inner]
    return inner


def _is_armed(node: Node) -> bool:
    return any(child.type != "model" and is_weapon(child) for child in node.selections)
