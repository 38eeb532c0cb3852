"""The tree that both parsers build. It has no room for rules text."""

import math
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from warledger.rosters.lines import MAX_LINE
from warledger.rosters.roster import MAX_DEPTH, MAX_NOTES, MAX_SELECTIONS, RosterError

Fields = Mapping[str, object]

TOO_DEEP = f"The list is nested deeper than the limit of {MAX_DEPTH} levels."
TOO_MANY_SELECTIONS = f"The list has more than the limit of {MAX_SELECTIONS:,} selections."
TWO_LISTS = "This holds more than one army list. Import them one at a time."


@dataclass(slots=True, eq=False)
class Node:
    """The roster, a force or a selection. Numbers are unchecked, and NaN if unreadable."""

    name: str
    depth: int
    type: str = ""
    number: float = 1
    group: str = ""
    source: str = ""  # the roster's game system, or a force's catalogue
    custom_name: str = ""
    notes: str = ""
    primary: str = ""
    categories: list[str] = field(default_factory=list)
    profile_types: set[str] = field(default_factory=set)
    statlines: list[str] = field(default_factory=list)  # the names of its models' profiles
    costs: dict[str, float] = field(default_factory=dict)
    selections: list["Node"] = field(default_factory=list)
    forces: list["Node"] = field(default_factory=list)

    def add_cost(self, fields: Fields) -> None:
        name = one_line(fields.get("name")).casefold()
        if name in ("pt", "points") or fields.get("typeId") == "points":
            name = "pts"
        if (value := fields.get("value")) not in (None, ""):
            self.costs[name] = self.costs.get(name, 0) + _number(value, 0)

    def add_category(self, fields: Fields) -> None:
        if name := one_line(fields.get("name")):
            self.categories.append(name)
            if fields.get("primary") in (True, "true", "1"):
                self.primary = name

    def add_profile(self, fields: Fields) -> None:
        kind = one_line(fields.get("typeName") or fields.get("profileTypeName")).casefold()
        self.profile_types.add(kind)
        if kind in ("unit", "model"):
            self.statlines.append(one_line(fields.get("name")))

    def set_notes(self, value: object) -> None:
        if isinstance(value, str):
            # One character over the limit is kept, so that the reader can report the cut.
            rows = value.strip()[: MAX_NOTES + 1].splitlines()
            self.notes = "\n".join(map(_visible, rows)).strip()

    def walk(self) -> Iterator["Node"]:
        """This node and every selection under it, in the file's order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.selections)


@dataclass(frozen=True)
class Found:
    """A tree, and whatever was pasted around it."""

    tree: Node
    above: str
    below: str


class Builder:
    """Makes the nodes of one tree, within the limits."""

    def __init__(self) -> None:
        self._made = 0

    def node(self, fields: Fields, parent: Node | None = None) -> Node:
        self._made += 1
        if self._made > MAX_SELECTIONS:
            raise RosterError(TOO_MANY_SELECTIONS)
        depth = parent.depth + 1 if parent else 0
        if depth > MAX_DEPTH:
            raise RosterError(TOO_DEEP)
        node = Node(
            name=one_line(fields.get("name")),
            depth=depth,
            type=one_line(fields.get("type")).casefold(),
            number=_number(fields.get("number"), 1),
            group=one_line(fields.get("group")),
            source=one_line(fields.get("catalogueName" if parent else "gameSystemName")),
            custom_name=one_line(fields.get("customName")),
        )
        node.set_notes(fields.get("customNotes") or fields.get("note"))
        return node


def one_line(value: object) -> str:
    if not value or not isinstance(value, str):
        return ""
    text = _visible(value.strip()[: MAX_LINE + 1])
    return text if len(text) <= MAX_LINE else text[:MAX_LINE] + "…"


def _visible(text: str) -> str:
    if not text.isprintable():
        text = "".join(char for char in text if char.isprintable() or char.isspace())
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _number(value: object, default: float) -> float:
    if value is None or value == "":
        return default
    try:
        return float(value) if isinstance(value, str | float) else math.nan
    except ValueError:
        return math.nan
