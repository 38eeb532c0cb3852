"""The tree that every format parses into. It has no room for rules text."""

import math
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from warledger.rosters.lines import MAX_LINE, cut_short, printable
from warledger.rosters.roster import MAX_DEPTH, MAX_NAME, MAX_NOTES, MAX_SELECTIONS, RosterError
from warledger.rosters.trees.profiles import MAX_PROFILES, RULE, Profile

# An XML element's attributes or a JSON object, under BattleScribe's names. A number is a string or
# a float, never an int.
Fields = Mapping[str, object]

TOO_DEEP = f"The list is nested deeper than the limit of {MAX_DEPTH} levels."
TOO_MANY_SELECTIONS = f"The list has more than the limit of {MAX_SELECTIONS:,} selections."
TWO_LISTS = "This holds more than one army list. Import them one at a time."
GAME_DATA = (
    "This is a BattleScribe catalogue or game system, not an army list. "
    "Use the roster that you saved (.ros or .rosz)."
)


@dataclass(slots=True, eq=False)
class Node:
    """The roster, a force or a selection. Numbers are unchecked, and NaN if unreadable."""

    name: str
    depth: int
    type: str = ""  # `unit`, `model` or `upgrade`
    number: float = 1  # in all, not for each of its parent
    group: str = ""  # the groups that it was picked from, as in `Wargear::Weapon 1`
    source: str = ""  # the roster's game system, or a force's catalogue
    custom_name: str = ""
    notes: str = ""
    primary_category: str = ""
    categories: list[str] = field(default_factory=list)
    profile_types: set[str] = field(default_factory=set)  # such as `ranged weapons`
    statlines: list[str] = field(default_factory=list)  # the names of its models' profiles
    profiles: list[Profile] = field(default_factory=list)  # with its rules
    costs: dict[str, float] = field(default_factory=dict)  # its own, with points as `pts`
    selections: list["Node"] = field(default_factory=list)
    forces: list["Node"] = field(default_factory=list)

    def add_cost(self, fields: Fields) -> None:
        name = one_line(fields.get("name")).casefold()
        if name in ("pt", "points") or fields.get("typeId") == "points":
            name = "pts"
        value = fields.get("value")
        if value not in (None, ""):
            self.costs[name] = self.costs.get(name, 0) + _number(value, default=0)

    def add_category(self, fields: Fields) -> None:
        if name := one_line(fields.get("name")):
            self.categories.append(name)
            if fields.get("primary") in (True, "true", "1"):
                self.primary_category = name

    def set_notes(self, value: object) -> None:
        if isinstance(value, str):
            # One character over the limit is kept, so that the reader can report the cut.
            rows = value.strip()[: MAX_NOTES + 1].splitlines()
            self.notes = "\n".join(map(_tidied, rows)).strip()

    def walk(self) -> Iterator["Node"]:
        """This node and every selection under it, in the file's order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.selections)

    def descendants(self) -> list["Node"]:
        return [node for node in self.walk() if node is not self]


@dataclass(frozen=True)
class Document:
    """A tree, and whatever was pasted around it."""

    tree: Node
    above: str
    below: str
    # Whether the tree holds only some of the file's profiles.
    has_too_many_profiles: bool = False


class NodeMaker:
    """Makes the nodes of one tree, within the limits."""

    def __init__(self) -> None:
        self._nodes_made = 0
        self._profiles_seen = 0

    @property
    def has_too_many_profiles(self) -> bool:
        return self._profiles_seen > MAX_PROFILES

    def make(self, fields: Fields, parent: Node | None = None) -> Node:
        """A node with no children, costs or categories yet. The caller adds it to its parent."""
        self._nodes_made += 1
        if self._nodes_made > MAX_SELECTIONS:
            raise RosterError(TOO_MANY_SELECTIONS)
        depth = parent.depth + 1 if parent else 0
        if depth > MAX_DEPTH:
            raise RosterError(TOO_DEEP)
        node = Node(
            name=one_line(fields.get("name")),
            depth=depth,
            type=one_line(fields.get("type")).casefold(),
            number=_number(fields.get("number"), default=1),
            group=one_line(fields.get("group")),
            source=one_line(fields.get("catalogueName" if parent else "gameSystemName")),
            custom_name=one_line(fields.get("customName")),
        )
        node.set_notes(fields.get("customNotes") or fields.get("note"))
        return node

    def add_profile(self, node: Node, fields: Fields) -> Profile | None:
        """The caller adds the profile's characteristics. None if it is past the limit."""
        profile_type = one_line(fields.get("typeName") or fields.get("profileTypeName")).casefold()
        node.profile_types.add(profile_type)
        if profile_type in ("unit", "model"):
            node.statlines.append(one_line(fields.get("name")))
        return self._keep(node, fields, profile_type)

    def add_rule(self, node: Node, fields: Fields) -> None:
        self._keep(node, fields, RULE)

    def _keep(self, node: Node, fields: Fields, profile_type: str) -> Profile | None:
        if fields.get("hidden") in (True, "true"):
            return None
        self._profiles_seen += 1
        if self.has_too_many_profiles:
            return None
        profile = Profile(one_line(fields.get("name"))[:MAX_NAME], profile_type)
        node.profiles.append(profile)
        return profile


def one_line(value: object) -> str:
    """A value as one line of clean text. Anything but a string is empty."""
    if not value or not isinstance(value, str):
        return ""
    return cut_short(_tidied(value.strip()[: MAX_LINE + 1]))


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def _number(value: object, default: float) -> float:
    if value is None or value == "":
        return default
    try:
        return float(value) if isinstance(value, str | float) else math.nan
    except ValueError:
        return math.nan
