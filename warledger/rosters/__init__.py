"""Army list readers and the datasheet index."""

from warledger.rosters.datasheets import Datasheet, Enhancement
from warledger.rosters.reading import read_roster
from warledger.rosters.roster import MAX_BYTES, MAX_UNITS, Roster, RosterError, RosterUnit

__all__ = [
    "MAX_BYTES",
    "MAX_UNITS",
    "Datasheet",
    "Enhancement",
    "Roster",
    "RosterError",
    "RosterUnit",
    "read_roster",
]
