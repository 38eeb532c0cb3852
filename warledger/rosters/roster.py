"""The value that every reader gives, whatever the format, and its limits."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from warledger.core.stats import Edition, StatBlock
from warledger.datasheets import Datasheet, Enhancement

MAX_LINES = 100_000
MAX_UNITS = 1_000
MAX_DEPTH = 30  # forces and selections, one inside another
MAX_SELECTIONS = 100_000
MAX_NAME = 100
MAX_NOTES = 10_000
MAX_POINTS = 99_999
MAX_MODELS = 999
MAX_WEAPON_COUNT = 999
MAX_AWARDS = 50  # on one Crusade card

NO_UNITS = "The list has no units."
TOO_MANY_UNITS = f"The list has more than the limit of {MAX_UNITS:,} units."


class RosterError(Exception):
    """A list that cannot be read. The message is a sentence for the player."""


def check_models(unit_name: str, models: int) -> None:
    if models > MAX_MODELS:
        raise RosterError(f"{unit_name} has more than the limit of {MAX_MODELS} models.")


@dataclass(frozen=True)
class Award:
    """Something on a Crusade card, as the export names it.

    An ability, such as a Mighty Champion's, is worth Crusade points without being an honour.
    """

    kind: Literal["trait", "relic", "weapon-modification", "ability", "scar"]
    name: str
    crusade_points: int | None = None  # if the export says
    weapon: str = ""
    tier: str = ""  # a relic's


@dataclass(frozen=True)
class ServiceRecord:
    """What a Crusade export says of a unit's career."""

    xp: int = 0
    kills: int = 0
    battles_fought: int = 0
    battles_survived: int = 0
    awards: tuple[Award, ...] = ()
    legendary_veterans: bool = False
    # Whatever else a codex or a supplement has it keep: the name and the count of each.
    counters: tuple[tuple[str, int], ...] = ()
    crusade_points: int | None = None  # as stated, which need not be the sum of the awards

    @property
    def honours(self) -> list[Award]:
        return [award for award in self.awards if award.kind not in ("ability", "scar")]

    @property
    def abilities(self) -> list[Award]:
        return [award for award in self.awards if award.kind == "ability"]

    @property
    def scars(self) -> list[Award]:
        return [award for award in self.awards if award.kind == "scar"]

    @property
    def has_served(self) -> bool:
        tallies = (self.xp, self.kills, self.battles_fought, self.battles_survived)
        return bool(any(tallies) or self.awards or self.legendary_veterans)


@dataclass(frozen=True)
class Standing:
    """A Crusade force's own totals."""

    supply_limit: int | None = None
    requisition_points: int = 0
    battle_tally: int = 0
    wins: int = 0
    counters: tuple[tuple[str, int], ...] = ()


class WeaponCount(NamedTuple):
    weapon: str
    number: int  # in the whole unit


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
    service: ServiceRecord | None = None
    # Whether the list gave the Enhancement's points, which are otherwise today's.
    enhancement_priced: bool = True
    # In a Crusade force, but not in the army that the same list musters from it.
    benched: bool = False
    # Empty if the list does not say.
    weapon_counts: tuple[WeaponCount, ...] = ()
    # The file's own. A text has none.
    stat_block: StatBlock | None = None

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
    unread: tuple[str, ...]  # what was not understood, for the player to see
    standing: Standing | None = None
    edition: Edition = ""  # if a file says

    @property
    def is_crusade(self) -> bool:
        has_veterans = any(unit.service and unit.service.has_served for unit in self.units)
        return has_veterans or self.standing is not None

    def as_json(self) -> dict[str, object]:
        return {
            "faction": self.faction,
            "detachments": list(self.detachments),
            "points": self.points,
            "unread": list(self.unread),
            "units": [unit.as_json() for unit in self.units],
        }
