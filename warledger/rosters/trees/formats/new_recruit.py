"""New Recruit's JSON as a tree."""

import json
import re

from warledger.rosters.roster import RosterError
from warledger.rosters.trees.profiles import Profile
from warledger.rosters.trees.tree import (
    GAME_DATA,
    TOO_DEEP,
    Document,
    Fields,
    Node,
    NodeMaker,
    one_line,
)

_NO_ROSTER = "This JSON holds no New Recruit army list, or is cut short."

# `"roster": {` or `"forces": [`.
MARK = re.compile(r'"(?:roster"\s*+:\s*+\{|forces"\s*+:\s*+\[)')
LOOKALIKES = {
    # `{"catalogue":`
    re.compile(r'\{\s*+"(?:catalogue|gameSystem)"\s*+:'): GAME_DATA,
    # Any other object, perhaps inside lists: `[{"name":`. Or only lists: `[[[[`.
    re.compile(r'(?:\[\s*+)*+\{\s*+"[^"\n]*+"\s*+:|\[{4}'): _NO_ROSTER,
}

_OBJECT_START = re.compile(r'\{\s*+"')
_MOST_FALSE_STARTS = 20
# New Recruit writes about one for every 100 bytes. Counting them is quicker than parsing them.
_MAX_CONTAINERS = 500_000
# Whole numbers are read as floats because `int` refuses thousands of digits with its own error.
_DECODER = json.JSONDecoder(parse_int=float, strict=False)


def parse(text: str, mark_at: int) -> Document:
    if text.count("{") + text.count("[") > _MAX_CONTAINERS:
        raise RosterError(
            f"The JSON has more than the limit of {_MAX_CONTAINERS:,} objects and lists."
        )
    outermost, start, end = _object_around(text, mark_at)
    roster = outermost.get("roster", outermost)
    if not isinstance(roster, dict) or "forces" not in roster:
        raise RosterError(_NO_ROSTER)
    maker = NodeMaker()
    tree = _node(maker, roster, parent=None)
    tree.name = tree.name or one_line(outermost.get("name"))
    tree.source = tree.source or one_line(outermost.get("gameSystemName"))
    return Document(
        tree,
        above=text[:start],
        below=text[end:],
        has_too_many_profiles=maker.has_too_many_profiles,
    )


def _object_around(text: str, mark_at: int) -> tuple[Fields, int, int]:
    """The outermost object that holds the mark, with its start and end.

    Chatter above it may have braces of its own.
    """
    end = 0
    for _ in range(_MOST_FALSE_STARTS):
        opening = _OBJECT_START.search(text, end, mark_at + 1)
        if opening is None:
            break
        try:
            fields, end = _DECODER.raw_decode(text, opening.start())
        except RecursionError:
            raise RosterError(TOO_DEEP) from None
        except json.JSONDecodeError as error:
            if error.pos > mark_at:
                raise RosterError(
                    f"The JSON is cut short or damaged at line {error.lineno:,}. "
                    "Export or copy the list again."
                ) from None
            end = error.pos
        else:
            if end > mark_at:
                return fields, opening.start(), end
    raise RosterError(_NO_ROSTER)


def _node(maker: NodeMaker, fields: Fields, parent: Node | None) -> Node:
    node = maker.make(fields, parent)
    notes = fields.get("customNotes")
    if isinstance(notes, dict):
        node.set_notes(notes.get("$text"))
    for cost in _objects(fields, "costs"):
        node.add_cost(cost)
    for category in _objects(fields, "categories"):
        node.add_category(category)
    for profile_fields in _objects(fields, "profiles"):
        if profile := maker.add_profile(node, profile_fields):
            _add_characteristics(profile, profile_fields)
    for rule in _any_objects(fields, "rules"):
        maker.add_rule(node, rule)
    node.selections = [_node(maker, child, node) for child in _objects(fields, "selections")]
    node.forces = [_node(maker, child, node) for child in _objects(fields, "forces")]
    return node


def _add_characteristics(profile: Profile, fields: Fields) -> None:
    for characteristic in _any_objects(fields, "characteristics"):
        heading = characteristic.get("name")
        value = characteristic.get("$text", characteristic.get("value"))
        if isinstance(value, float):
            value = f"{value:g}"
        if isinstance(heading, str):
            profile.add_characteristic(heading, value if isinstance(value, str) else "")


def _any_objects(fields: Fields, key: str) -> list[Fields]:
    """For what a list can do without, so that damage to it refuses nothing."""
    values = fields.get(key)
    if not isinstance(values, list):
        return []
    return [value for value in values if isinstance(value, dict)]


def _objects(fields: Fields, key: str) -> list[Fields]:
    values = fields.get(key) or []
    if isinstance(values, list) and all(isinstance(value, dict) for value in values):
        return values
    raise RosterError(f"The JSON is damaged: its “{key}” are not as New Recruit writes them.")
