"""New Recruit's JSON as a tree."""

import json
import re

from warledger.rosters.roster import RosterError
from warledger.rosters.trees.tree import TOO_DEEP, Builder, Fields, Found, Node, one_line

MARK = re.compile(r'"(?:roster"\s*+:\s*+\{|forces"\s*+:\s*+\[)')
NO_ROSTER = "This JSON holds no New Recruit army list, or is cut short."

_OBJECT = re.compile(r'\{\s*+"')
_FALSE_STARTS = 20
# New Recruit writes about one for every 100 bytes. Counting them is quicker than parsing them.
_MAX_CONTAINERS = 500_000
# Whole numbers are read as floats because `int` refuses thousands of digits with its own error.
_DECODER = json.JSONDecoder(parse_int=float, strict=False)


def parse(text: str) -> Found | None:
    mark = MARK.search(text)
    if mark is None:
        return None
    if text.count("{") + text.count("[") > _MAX_CONTAINERS:
        raise RosterError(
            f"The JSON has more than the limit of {_MAX_CONTAINERS:,} objects and lists."
        )
    document, start, end = _object_around(text, mark.start())
    roster = document.get("roster", document)
    if not isinstance(roster, dict) or "forces" not in roster:
        raise RosterError(NO_ROSTER)
    tree = _node(Builder(), roster, None)
    tree.name = tree.name or one_line(document.get("name"))
    tree.source = tree.source or one_line(document.get("gameSystemName"))
    return Found(tree, text[:start], text[end:])


def _object_around(text: str, mark: int) -> tuple[Fields, int, int]:
    """The outermost object that holds the mark, past any braces in the chatter above it."""
    end = 0
    for _ in range(_FALSE_STARTS):
        opening = _OBJECT.search(text, end, mark + 1)
        if opening is None:
            break
        try:
            document, end = _DECODER.raw_decode(text, opening.start())
        except RecursionError:
            raise RosterError(TOO_DEEP) from None
        except json.JSONDecodeError as error:
            if error.pos > mark:
                raise RosterError(
                    f"The JSON is cut short or damaged at line {error.lineno:,}. "
                    "Export or copy the list again."
                ) from None
            end = error.pos
        else:
            if end > mark:
                return document, opening.start(), end
    raise RosterError(NO_ROSTER)


def _node(builder: Builder, fields: Fields, parent: Node | None) -> Node:
    node = builder.node(fields, parent)
    if isinstance(notes := fields.get("customNotes"), dict):
        node.set_notes(notes.get("$text"))
    for cost in _records(fields, "costs"):
        node.add_cost(cost)
    for category in _records(fields, "categories"):
        node.add_category(category)
    for profile in _records(fields, "profiles"):
        node.add_profile(profile)
    node.selections = [_node(builder, child, node) for child in _records(fields, "selections")]
    node.forces = [_node(builder, child, node) for child in _records(fields, "forces")]
    return node


def _records(fields: Fields, key: str) -> list[Fields]:
    records = fields.get(key) or []
    if isinstance(records, list) and all(isinstance(record, dict) for record in records):
        return records
    raise RosterError(f"The JSON is damaged: its “{key}” are not as New Recruit writes them.")
