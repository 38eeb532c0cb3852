"""Reads places and their links, one place to a line, as people type or paste them.

Hive Primus: Ash Wastes, Spaceport      a place and its neighbours
Spaceport - Docks - Sump                a road, which links each to the next
Moon, Far Moon                          places with no links
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise, product

from warledger.core.names import clean_name, name_key

# Text that is copied from a web page has other kinds of space.
SPACE = re.compile(r"[^\S\t]")
BULLET = re.compile(r"^(?:[-*•·–]|\d{1,3}[.)]) ")
# Cells that are pasted from a spreadsheet have tabs between them.
BEFORE_NEIGHBOURS = re.compile(r"[:\t]")
# A dash inside a word belongs to the name.
ROAD = re.compile(r"<?-{1,2}>|[→↔]| [-–—]{1,2} ")
# So does a comma inside brackets.
BETWEEN_NAMES = re.compile(r"[,;\t](?![^()]{0,100}\))(?: and )?")


@dataclass
class TerritoryList:
    # Each name as it was first spelt, by its `name_key`.
    names: dict[str, str] = field(default_factory=dict)
    # Pairs of those keys.
    links: set[frozenset[str]] = field(default_factory=set)

    def neighbours_of(self, key: str) -> list[str]:
        return [other for other in self.names if frozenset((key, other)) in self.links]


def read(text: str, most: int) -> TerritoryList:
    """It stops at the line that names more than `most` places."""
    listed = TerritoryList()
    for line in text.splitlines():
        stops = [_names_in(part) for part in _parts_of(line)]
        for names in stops:
            for key, name in names.items():
                listed.names.setdefault(key, name)
        if len(listed.names) > most:
            break
        for here, there in pairwise(stops):
            pairs = product(here, there)
            listed.links |= {frozenset((one, other)) for one, other in pairs if one != other}
    return listed


def _parts_of(line: str) -> list[str]:
    """Each part's places are linked to those of the next."""
    line = BULLET.sub("", SPACE.sub(" ", line).strip())
    parts = []
    for stretch in ROAD.split(line):
        parts += BEFORE_NEIGHBOURS.split(stretch.strip(), maxsplit=1)
    return parts


def _names_in(part: str) -> dict[str, str]:
    """By their keys. A cell with only a dash in it names nothing."""
    names = [clean_name(text) for text in BETWEEN_NAMES.split(part)]
    return {name_key(name): name for name in names if any(map(str.isalnum, name))}
