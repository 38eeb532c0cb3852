"""A list as its lines give it, before any name is looked up."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from warledger import datasheets
from warledger.datasheets.names import split_series
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import Line
from warledger.rosters.roster import MAX_NAME, RosterError
from warledger.rosters.texts.syntax import plain_dashes, without_tags

_COMMA = re.compile(r"( ?, ?| [+·|/] )")
_SUFFIX = re.compile(r" Detachment$", re.IGNORECASE)
_AND = re.compile(r"( and | & )")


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


@dataclass(eq=False)
class Entry:
    line: Line
    name: str
    points: int
    size: int | None = None  # if the list states it
    keywords: tuple[str, ...] = ()  # from its heading, for want of a datasheet
    granted: list[str] = field(default_factory=list)  # keywords on top of the datasheet's
    faction: str = ""  # of its own force, in a list of several
    has_role: bool = False  # as in `Char1: Overlord`
    linked: bool = False  # as in `Leading: Immortals`
    models: list[Gear] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    enhancements: list[Gear] = field(default_factory=list)  # those labelled as such
    notes: list[str] = field(default_factory=list)
    details: list[Line] = field(default_factory=list)

    @property
    def has_contents(self) -> bool:
        return bool(self.models or self.items or self.gear or self.enhancements)

    @property
    def is_warlord(self) -> bool:
        return any(thing.name == "Warlord" for thing in self.gear)

    @property
    def is_surely_a_unit(self) -> bool:
        """`Might add a tank (150 pts)` is shaped like a unit, and has nothing else of one."""
        is_marked = self.size is not None or self.has_role or self.has_contents
        return is_marked or datasheets.is_known(self.name)


@dataclass
class Draft:
    name: str = ""
    faction: str = ""
    detachments: dict[str, None] = field(default_factory=dict)  # an ordered set
    points: int | None = None
    entries: list[Entry] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)
    no_units: set[Line] = field(default_factory=set)  # unread, yet known to be something else
    # Before the 10th edition there were none, but relics had some of their names.
    has_enhancements: bool = True
    labels_enhancements: bool = False  # so that no plain wargear is one
    lists_models: bool = True  # so that a unit with only wargear is no squad
    counts_every_model: bool = False  # writes `1x Sergeant`, never a bare `Sergeant`
    shows_depth: bool = False  # so that a model's wargear is always nested under it

    @property
    def listed(self) -> int:
        return sum(entry.points for entry in self.entries)

    @property
    def shortfall(self) -> int | None:
        """How far the units are below the total that the list declares."""
        return None if self.points is None else self.points - self.listed

    def add_detachments(self, listed: str) -> None:
        for written in split_series(without_tags(listed), _COMMA, is_known_detachment):
            joined = split_series(written, _AND, is_known_detachment)
            for name in joined if all(map(is_known_detachment, joined)) else [written]:
                bare = _SUFFIX.sub("", name)
                name = (bare if is_known_detachment(bare) else name).strip()[:MAX_NAME]
                if any(map(str.isalnum, name)):
                    self.detachments[name] = None


def faction_in_path(path: str) -> str:
    """The most specific one in `Imperium - Adeptus Astartes - Ultramarines`."""
    parts = [part.strip() for part in plain_dashes(path).split(" - ")]
    named = next(filter(None, map(named_faction, reversed(parts))), None)
    return named.name if named else parts[-1][:MAX_NAME]


def refuse_a_second_list(marks: Sequence[object]) -> None:
    """For a mark that every list has once."""
    refuse_a_further_list(marks[1:])


def refuse_a_further_list(marks: Iterable[object]) -> None:
    """For a mark of a header, found below the first units."""
    if list(marks):
        raise RosterError("The text holds more than one army list. Import them one at a time.")
