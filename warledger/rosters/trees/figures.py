"""A tree's numbers, checked."""

from warledger.rosters.roster import MAX_POINTS, RosterError
from warledger.rosters.trees.tree import Node

MAX_COUNT = 99_999
MAX_CRUSADE_POINTS = 999
CRUSADE_POINT_COSTS = ("crusade points", "crusade: crusade points")


def count(node: Node) -> int:
    return checked(node.number, f"The count of {_name(node)}", MAX_COUNT)


def signed_count(node: Node) -> int:
    """New Recruit can balance an overfull unit with a negative number of its default model."""
    return round(node.number) if -MAX_COUNT <= node.number < 0 else count(node)


def price(node: Node) -> int:
    """Costs already include `number`. One may be a discount, but the sum may not."""
    return checked(total_cost(node), f"The price of {_name(node)}", MAX_POINTS)


def total_cost(node: Node, kind: str = "pts") -> float:
    """The unchecked cost of a node and all that is under it."""
    return sum(part.costs.get(kind, 0) for part in node.walk())


def crusade_points(node: Node) -> int:
    """What a selection itself is worth, which is negative for a scar."""
    points = sum(node.costs.get(kind, 0) for kind in CRUSADE_POINT_COSTS)
    if not abs(points) <= MAX_CRUSADE_POINTS:  # NaN fails every comparison
        raise RosterError(
            f"The Crusade points of {_name(node)} are not a number "
            f"from -{MAX_CRUSADE_POINTS} to {MAX_CRUSADE_POINTS}."
        )
    return round(points)


def checked(value: float, what: str, limit: int) -> int:
    if not 0 <= value <= limit:  # NaN fails every comparison
        raise RosterError(f"{what} is not a number from 0 to {limit:,}.")
    return round(value)


def _name(node: Node) -> str:
    return node.name or "a selection"
