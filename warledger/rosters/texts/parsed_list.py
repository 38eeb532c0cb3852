"""A list as its lines give it, before any name is looked up. Every text format fills one in."""

import re
from dataclasses import dataclass, field

from warledger import datasheets
from warledger.datasheets.names import split_series
from warledger.rosters.armies import is_known_detachment, named_factions
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import MAX_NAME
from warledger.rosters.texts.punctuation import is_only_punctuation, plain_dashes, without_tags

WARLORD = "Warlord"

# `A, B`, `A + B` or `A / B`.
_COMMA = re.compile(r"( ?, ?| [+·|/] )")
_AND = re.compile(r"( and | & )")
_DETACHMENT_SUFFIX = re.compile(r" Detachment$", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """A named part of a unit: some of its models, some wargear, an Enhancement or `Warlord`."""

    line: TextLine
    count: int
    name: str


@dataclass(frozen=True)
class Item:
    """A line of a unit that has yet to be sorted: models, wargear, or a label over either."""

    line: TextLine
    count: int | None
    name: str
    depth: int = 0
    is_armed: bool = False  # has wargear on the same line


@dataclass(eq=False)
class ParsedUnit:
    line: TextLine  # its title
    name: str
    points: int
    size: int | None = None  # if the list states it
    keywords: tuple[str, ...] = ()  # from its heading, for want of a datasheet
    granted: list[str] = field(default_factory=list)  # keywords on top of the datasheet's
    faction: str = ""  # of its own force, in a list of several
    has_role: bool = False  # as in `Char1: Overlord`
    is_linked: bool = False  # as in `Leading: Immortals`
    models: list[Part] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    gear: list[Part] = field(default_factory=list)  # wargear, and whatever is written among it
    enhancements: list[Part] = field(default_factory=list)  # those labelled as such
    notes: list[str] = field(default_factory=list)
    details: list[TextLine] = field(default_factory=list)  # all its lines but the title

    @property
    def lines(self) -> list[TextLine]:
        return [self.line, *self.details]

    @property
    def is_known(self) -> bool:
        return datasheets.is_known(self.name)

    @property
    def has_contents(self) -> bool:
        return bool(self.models or self.items or self.gear or self.enhancements)

    @property
    def is_warlord(self) -> bool:
        return any(part.name == WARLORD for part in self.gear)

    @property
    def is_surely_a_unit(self) -> bool:
        """False for `Might add a tank (150 pts)`, which has a unit's shape and nothing else."""
        return self.size is not None or self.has_role or self.has_contents or self.is_known


@dataclass
class ParsedList:
    name: str = ""
    faction: str = ""
    detachments: dict[str, None] = field(default_factory=dict)  # an ordered set
    points: int | None = None  # as declared
    units: list[ParsedUnit] = field(default_factory=list)
    unread: list[TextLine] = field(default_factory=list)
    not_units: set[TextLine] = field(default_factory=set)  # unread, yet known to be something else

    # How the format writes its units.
    # Before the 10th edition there were no Enhancements, but relics had some of their names.
    has_enhancements: bool = True
    labels_enhancements: bool = False  # so that no plain wargear is one
    lists_models: bool = True  # so that a unit with only wargear is no squad
    counts_every_model: bool = False  # writes `1x Sergeant`, never a bare `Sergeant`
    shows_depth: bool = False  # so that a model's wargear is always nested under it

    @property
    def unit_points(self) -> int:
        return sum(unit.points for unit in self.units)

    @property
    def shortfall(self) -> int | None:
        """How far the units are below the total that the list declares."""
        return None if self.points is None else self.points - self.unit_points

    def add_unread_header(self, lines: list[TextLine]) -> None:
        self.unread = lines + self.unread

    def add_detachments(self, series: str) -> None:
        for written in _split_detachments(series):
            bare = _DETACHMENT_SUFFIX.sub("", written)
            name = bare if is_known_detachment(bare) else written
            name = name.strip()[:MAX_NAME]
            if not is_only_punctuation(name):
                self.detachments[name] = None


def _split_detachments(series: str) -> list[str]:
    """Split at each comma, and at an `and` only if it stands between known names."""
    names = []
    for written in split_series(without_tags(series), _COMMA, is_known_detachment):
        joined = split_series(written, _AND, is_known_detachment)
        names += joined if all(map(is_known_detachment, joined)) else [written]
    return names


def faction_in_path(path: str) -> str:
    """The most specific faction in `Imperium - Adeptus Astartes - Ultramarines`."""
    parts = [part.strip() for part in plain_dashes(path).split(" - ")]
    factions = named_factions(parts)
    return factions[-1].name if factions else parts[-1][:MAX_NAME]
