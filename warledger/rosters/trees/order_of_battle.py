"""A Crusade force's own totals, which the builders keep in a selection of their own."""

from warledger.datasheets.names import normalise
from warledger.rosters.roster import MAX_NAME, Standing
from warledger.rosters.trees.figures import count
from warledger.rosters.trees.tree import Node

_HEADING = "orderofbattle"
_TOTALS = {
    "supplylimit": "supply_limit",
    "requisitionpoints": "requisition_points",
    "battletally": "battle_tally",
    "victories": "wins",
    "battleswon": "wins",
    "wins": "wins",
}


def is_standing(row: Node) -> bool:
    return (
        _HEADING in (normalise(row.name), normalise(row.primary)) or normalise(row.name) in _TOTALS
    )


def read_standing(rows: list[Node]) -> Standing | None:
    """A total with no row is zero, since the builders write no selection that has a count of 0."""
    if not rows:
        return None
    totals: dict[str, int] = {}
    counters = []
    for node in (node for row in rows for node in row.walk()):
        name = normalise(node.name)
        total = _TOTALS.get(name)
        # An ally's force repeats the totals, and a codex may use one of their names for its own.
        if total and totals.setdefault(total, count(node)) == count(node):
            continue
        if name not in ("", _HEADING) and count(node):
            counters.append((node.name[:MAX_NAME], count(node)))
    return Standing(**totals, counters=tuple(counters))
