"""The value that every reader gives, whatever the format, and its limits."""

from dataclasses import dataclass

from warledger.rosters.datasheets import Datasheet, Enhancement

MAX_BYTES = 1_000_000
MAX_LINES = 100_000
MAX_UNITS = 1_000
MAX_NAME = 100
MAX_POINTS = 99_999
MAX_MODELS = 999


class RosterError(Exception):
    """A list that cannot be read. The message is a sentence for the player."""


@dataclass(frozen=True)
class RosterUnit:
    name: str
    points: int  # the list's own price, Enhancement included
    models: int = 1
    warlord: bool = False
    enhancement: Enhancement | None = None
    keywords: tuple[str, ...] = ()
    wargear: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    datasheet: Datasheet | None = None

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "points": self.points,
            "models": self.models,
            "warlord": self.warlord,
            "enhancement": self.enhancement.name if self.enhancement else None,
            "keywords": list(self.keywords),
        }


@dataclass(frozen=True)
class Roster:
    name: str
    faction: str
    detachments: tuple[str, ...]
    points: int | None  # as declared, which need not be the sum of the units
    units: tuple[RosterUnit, ...]
    unread: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "faction": self.faction,
            "detachments": list(self.detachments),
            "points": self.points,
            "unread": list(self.unread),
            "units": [unit.as_json() for unit in self.units],
        }
