"""Army list readers and the datasheet index."""

from warledger.datasheets import Datasheet, Enhancement
from warledger.rosters.reading import read_roster
from warledger.rosters.roster import (
    MAX_UNITS,
    Award,
    Roster,
    RosterError,
    RosterUnit,
    ServiceRecord,
    Standing,
)

__all__ = [
    "MAX_UNITS",
    "Award",
    "Datasheet",
    "Enhancement",
    "Roster",
    "RosterError",
    "RosterUnit",
    "ServiceRecord",
    "Standing",
    "read_roster",
]
