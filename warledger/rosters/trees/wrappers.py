"""Selections that only hold units, such as a free slot for a character."""

from warledger import datasheets
from warledger.rosters.trees.models import has_statline, is_weapon
from warledger.rosters.trees.tree import Node


def unwrap(force: Node) -> None:
    """Put the units in the place of their wrapper, in this force and all under it."""
    force.selections = [unit for row in force.selections for unit in _units(row)]
    for inner in force.forces:
        unwrap(inner)


def _units(row: Node) -> list[Node]:
    if not _is_wrapper(row):
        return [row]
    held = _held(row)
    if len(held) == 1:
        (unit,) = held
        unit.custom_name = unit.custom_name or row.custom_name
        unit.notes = unit.notes or row.notes
    return [unit for child in held for unit in _units(child)]


def _is_wrapper(row: Node) -> bool:
    """A squad can be typed `upgrade` too, but it has a price, a statline or plain models."""
    if has_statline(row) or row.costs.get("pts") or datasheets.is_known(row.name):
        return False
    held = _held(row)
    if len(held) == 1 and _is_a_free_slot(row) and _is_a_character(held[0]):
        return True
    return bool(held) and all(_stands_alone(child, row) for child in held)


def _held(row: Node) -> list[Node]:
    return [child for child in row.selections if not _is_a_switch(child)]


def _is_a_switch(node: Node) -> bool:
    """An option that is free and holds nothing, such as one that shows a rule."""
    is_empty = not (node.selections or any(node.costs.values()) or has_statline(node))
    return node.type == "upgrade" and is_empty and not (is_weapon(node) or node.name == "Warlord")


def _stands_alone(child: Node, row: Node) -> bool:
    if is_weapon(child) or not any(node.costs.get("pts") for node in child.walk()):
        return False
    has_own_role = child.primary not in ("", row.primary)
    if row.type != "upgrade":
        return has_own_role and child.type == "unit"
    is_one_model = child.type == "model" and child.number == 1
    is_a_unit = child.type == "unit" or (is_one_model and (_is_a_free_slot(row) or has_own_role))
    return is_a_unit or (has_own_role and has_statline(child))


def _is_a_free_slot(row: Node) -> bool:
    return row.primary.casefold() == "no force org slot"


def _is_a_character(node: Node) -> bool:
    sheets = datasheets.named(node.name)
    return node.number == 1 and any("CHARACTER" in sheet.keywords for sheet in sheets)
