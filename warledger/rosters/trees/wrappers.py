"""Selections that only hold units, such as a free slot for a character."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from warledger import datasheets
from warledger.rosters.trees.models import is_weapon
from warledger.rosters.trees.tree import Node


def unwrapped(selections: Iterable[Node]) -> Iterator[Node]:
    """The selections, with each wrapper replaced by the units that it holds."""
    for selection in selections:
        if not _is_wrapper(selection):
            yield selection
            continue
        held = _held_by(selection)
        if len(held) == 1:
            held = [_with_wrappers_notes(held[0], selection)]
        yield from unwrapped(held)


def _with_wrappers_notes(unit: Node, wrapper: Node) -> Node:
    custom_name = unit.custom_name or wrapper.custom_name
    return replace(unit, custom_name=custom_name, notes=unit.notes or wrapper.notes)


def _is_wrapper(selection: Node) -> bool:
    """A squad can be typed `upgrade` too, but it has a price, a statline or plain models."""
    if selection.statlines or selection.costs.get("pts") or datasheets.is_known(selection.name):
        return False
    held = _held_by(selection)
    if len(held) == 1 and _is_a_free_slot(selection) and _is_a_character(held[0]):
        return True
    return bool(held) and all(_is_a_unit_of_its_own(child, selection) for child in held)


def _held_by(selection: Node) -> list[Node]:
    return [child for child in selection.selections if not _is_a_switch(child)]


def _is_a_switch(node: Node) -> bool:
    """An option that is free and holds nothing, such as one that shows a rule."""
    is_empty = not (node.selections or any(node.costs.values()) or node.statlines)
    return node.type == "upgrade" and is_empty and not (is_weapon(node) or node.name == "Warlord")


def _is_a_unit_of_its_own(child: Node, parent: Node) -> bool:
    is_priced = any(node.costs.get("pts") for node in child.walk())
    if is_weapon(child) or not is_priced:
        return False
    has_own_role = child.primary_category not in ("", parent.primary_category)
    if parent.type != "upgrade":
        return has_own_role and child.type == "unit"
    if child.type == "unit" or (has_own_role and child.statlines):
        return True
    is_one_model = child.type == "model" and child.number == 1
    return is_one_model and (has_own_role or _is_a_free_slot(parent))


def _is_a_free_slot(selection: Node) -> bool:
    return selection.primary_category.casefold() == "no force org slot"


def _is_a_character(node: Node) -> bool:
    namesakes = datasheets.named(node.name)
    return node.number == 1 and any("CHARACTER" in datasheet.keywords for datasheet in namesakes)
