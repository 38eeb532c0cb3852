"""Selections that only hold units, such as a free slot for a character."""

from warledger.rosters import datasheets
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
    if len(row.selections) == 1:
        (unit,) = row.selections
        unit.custom_name = unit.custom_name or row.custom_name
        unit.notes = unit.notes or row.notes
    return [unit for child in row.selections for unit in _units(child)]


def _is_wrapper(row: Node) -> bool:
    """A squad can be typed `upgrade` too, but it has a price, a statline or plain models."""
    if has_statline(row) or row.costs.get("pts") or datasheets.is_known(row.name):
        return False
    return bool(row.selections) and all(_stands_alone(child, row) for child in row.selections)


def _stands_alone(child: Node, row: Node) -> bool:
    if is_weapon(child) or not any(node.costs.get("pts") for node in child.walk()):
        return False
    has_own_role = child.primary not in ("", row.primary)
    if row.type != "upgrade":
        return has_own_role and child.type == "unit"
    is_one_model = child.type == "model" and child.number == 1
    in_a_free_slot = row.primary.casefold() == "no force org slot"
    is_a_unit = child.type == "unit" or (is_one_model and (in_a_free_slot or has_own_role))
    return is_a_unit or (has_own_role and has_statline(child))
