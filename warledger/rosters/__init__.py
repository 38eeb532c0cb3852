"""Army list readers. `reading.py` opens with the stages from bytes to a `Roster`."""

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
