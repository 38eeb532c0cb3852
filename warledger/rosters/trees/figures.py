"""A tree's numbers, checked."""

from warledger.rosters.roster import MAX_POINTS, RosterError
from warledger.rosters.trees.tree import Node

MAX_COUNT = 99_999


def count(node: Node) -> int:
    return whole(node.number, f"The count of {node.name or 'a selection'}", MAX_COUNT)


def signed_count(node: Node) -> int:
    """New Recruit can balance an overfull unit with a negative number of its default model."""
    return round(node.number) if -MAX_COUNT <= node.number < 0 else count(node)


def price(node: Node) -> int:
    """Costs already include `number`. One may be a discount, but the sum may not."""
    return whole(cost(node, "pts"), f"The price of {node.name or 'a selection'}", MAX_POINTS)


def cost(node: Node, kind: str) -> float:
    return sum(part.costs.get(kind, 0) for part in node.walk())


def whole(value: float, what: str, limit: int) -> int:
    if not 0 <= value <= limit:  # NaN fails every comparison
        raise RosterError(f"{what} is not a number from 0 to {limit:,}.")
    return round(value)
