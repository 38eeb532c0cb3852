"""The datasheets, Enhancements and factions of the game, found by name.

`catalogue` loads them from the `wh40kdc` dataset, `index` looks them up, and `names` says when two
spellings are the same name.
"""

from warledger.datasheets.catalogue import Datasheet, Enhancement
from warledger.datasheets.index import (
    factions,
    find,
    find_enhancement,
    find_faction,
    find_for_unit,
    is_known,
    load,
    named,
    search,
    stat_block,
)

__all__ = [
    "Datasheet",
    "Enhancement",
    "factions",
    "find",
    "find_enhancement",
    "find_faction",
    "find_for_unit",
    "is_known",
    "load",
    "named",
    "search",
    "stat_block",
]
