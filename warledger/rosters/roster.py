"""The value that every reader gives, whatever the format, and its limits."""

from dataclasses import dataclass

from warledger.rosters.datasheets import Datasheet, Enhancement

MAX_BYTES = 10_000_000
MAX_UNPACKED = 50_000_000
MAX_LINES = 100_000
MAX_UNITS = 1_000
MAX_DEPTH = 30  # forces and selections, one inside another
MAX_SELECTIONS = 100_000
MAX_NAME = 100
MAX_NOTES = 10_000
MAX_POINTS = 99_999
MAX_MODELS = 999


class RosterError(Exception):
    """A list that cannot be read. The message is a sentence for the player."""


@dataclass(frozen=True)
class Service:
    """A unit's Crusade record, with its honours and scars named as the export names them."""

    xp: int = 0
    kills: int = 0
    battles_fought: int = 0
    battles_survived: int = 0
    traits: tuple[str, ...] = ()
    relics: tuple[str, ...] = ()
    # Each modified weapon, with the names of its modifications.
    modifications: tuple[tuple[str, tuple[str, ...]], ...] = ()
    scars: tuple[str, ...] = ()


@dataclass(frozen=True)
class Standing:
    """A Crusade force's own totals, as far as its export gives them."""

    supply_limit: int | None = None
    requisition_points: int | None = None
    battle_tally: int | None = None
    wins: int | None = None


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
    custom_name: str = ""
    notes: str = ""
    service: Service | None = None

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
    standing: Standing | None = None

    def as_json(self) -> dict[str, object]:
        return {
            "faction": self.faction,
            "detachments": list(self.detachments),
            "points": self.points,
            "unread": list(self.unread),
            "units": [unit.as_json() for unit in self.units],
        }
