"""A list as its lines give it, before any name is looked up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import Line
from warledger.rosters.names import split_series
from warledger.rosters.roster import MAX_NAME, RosterError
from warledger.rosters.texts.syntax import plain_dashes, without_tags

_COMMA = re.compile(r"(, ?| \+ )")


@dataclass(frozen=True)
class Gear:
    """Wargear, or what is written among it: an Enhancement, `Warlord`."""

    line: Line
    count: int
    name: str


@dataclass(frozen=True)
class Item:
    """A line of a unit that may be models, wargear, or a label over either."""

    line: Line
    count: int | None
    name: str
    depth: int = 0
    armed: bool = False  # has wargear on the same line


@dataclass
class Entry:
    line: Line
    name: str
    points: int
    size: int | None = None  # if the title states it
    keywords: tuple[str, ...] = ()
    faction: str = ""  # of its own force, in a list of several
    models: list[Gear] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    enhancements: list[Gear] = field(default_factory=list)  # those labelled as such
    notes: list[str] = field(default_factory=list)
    details: list[Line] = field(default_factory=list)


@dataclass
class Draft:
    name: str = ""
    faction: str = ""
    detachments: dict[str, None] = field(default_factory=dict)  # an ordered set
    points: int | None = None
    entries: list[Entry] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)
    # Before the 10th edition there were none, but relics had some of their names.
    has_enhancements: bool = True
    counts_every_model: bool = False  # writes `1x Sergeant`, never a bare `Sergeant`
    writes_depth: bool = False  # in marks that survive pasting, and not by indentation

    def add_detachments(self, listed: str) -> None:
        for name in split_series(without_tags(listed), _COMMA, is_known_detachment):
            bare = name.removesuffix(" Detachment")
            name = (bare if is_known_detachment(bare) else name).strip()[:MAX_NAME]
            if any(map(str.isalnum, name)):
                self.detachments[name] = None


def faction_in_path(path: str) -> str:
    """The most specific one in `Imperium - Adeptus Astartes - Ultramarines`."""
    parts = [part.strip() for part in plain_dashes(path).split(" - ")]
    named = next(filter(None, map(named_faction, reversed(parts))), None)
    return named.name if named else parts[-1][:MAX_NAME]


def refuse_a_second_list(marks: Sequence[object]) -> None:
    if len(marks) > 1:
        raise RosterError("The text holds more than one army list. Import them one at a time.")
