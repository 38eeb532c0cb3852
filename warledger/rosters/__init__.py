"""Army list readers and the datasheet index."""

from warledger.datasheets import Datasheet, Enhancement
from warledger.rosters.reading import read_roster
from warledger.rosters.roster import (
    MAX_BYTES,
    MAX_UNITS,
    Award,
    Roster,
    RosterError,
    RosterUnit,
    Service,
    Standing,
)

__all__ = [
    "MAX_BYTES",
    "MAX_UNITS",
    "Award",
    "Datasheet",
    "Enhancement",
    "Roster",
    "RosterError",
    "RosterUnit",
    "Service",
    "Standing",
    "read_roster",
]
