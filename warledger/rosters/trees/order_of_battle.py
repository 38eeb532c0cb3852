"""A Crusade force's own totals, which the builders keep in a selection of their own."""

from warledger.datasheets.names import normalise
from warledger.rosters.roster import MAX_NAME, Standing
from warledger.rosters.trees.figures import count
from warledger.rosters.trees.tree import Node

_HEADING = "orderofbattle"
# Each normalised name, and its field in `Standing`.
_TOTALS = {
    "supplylimit": "supply_limit",
    "requisitionpoints": "requisition_points",
    "battletally": "battle_tally",
    "victories": "wins",
    "battleswon": "wins",
    "wins": "wins",
}


def is_standing(selection: Node) -> bool:
    name = normalise(selection.name)
    return name in _TOTALS or _HEADING in (name, normalise(selection.primary_category))


def read_standing(selections: list[Node]) -> Standing | None:
    """A missing total is zero, since the builders write no selection that has a count of 0."""
    if not selections:
        return None
    nodes = [node for selection in selections for node in selection.walk()]
    totals: dict[str, int] = {}
    counters = []
    for node in nodes:
        name = normalise(node.name)
        if name in ("", _HEADING):
            continue
        number = count(node)
        total = _TOTALS.get(name)
        if total and total not in totals:
            totals[total] = number
        # An ally's force repeats the totals. With another number, the name is a codex's counter.
        is_that_total = total is not None and totals[total] == number
        if number and not is_that_total:
            counters.append((node.name[:MAX_NAME], number))
    return Standing(**totals, counters=tuple(counters))
