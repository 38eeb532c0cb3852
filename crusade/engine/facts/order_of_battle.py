"""Facts about a force and the units on its Order of Battle."""

from typing import Literal
from uuid import UUID

from pydantic import NonNegativeInt, PositiveInt

from crusade.engine.facts.base import CardFact, ForceFact
from crusade.engine.published import PackCopy
from warledger.core.facts import Value
from warledger.core.stats import StatBlock

# The keywords that some rule asks about. A unit's others change no sum.
RULE_KEYWORDS = (
    "CHARACTER", "EPIC HERO", "BATTLELINE", "DEDICATED TRANSPORT", "INFANTRY", "MOUNTED", "VEHICLE",
    "WALKER", "MONSTER", "BEAST", "SWARM", "FORTIFICATION", "TITANIC", "AIRCRAFT", "PSYKER",
)  # fmt: skip


class ForceFounded(ForceFact):
    kind: Literal["force-founded"] = "force-founded"


class FactionSet(ForceFact):
    """The force's faction, and the codex that it plays from here on."""

    kind: Literal["faction-set"] = "faction-set"
    faction: str
    codex: PackCopy = ""
    # The force comes from last season, so no system runs until its `TrackersCarried`.
    carried_over: bool = False


class Adjustment(ForceFact):
    """An officer's change to a force, or to one of its cards."""

    kind: Literal["adjustment"] = "adjustment"
    reason: str
    card: UUID | None = None
    requisition_points: int = 0
    supply_limit: int = 0
    xp: int = 0
    kills: int = 0
    pending_honours: int = 0
    score: int = 0
    counters: dict[str, int] = {}
    # The missed battles that a catch-up grant makes up for.
    battles_credited: NonNegativeInt = 0


class Profile(Value):
    """A unit as its army list gives it."""

    datasheet: str
    points: NonNegativeInt
    models: PositiveInt = 1
    max_models: PositiveInt | None = None
    keywords: tuple[str, ...] = ()
    faction_keywords: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    # How many of each weapon the whole unit carries, by name. Empty if nobody has said.
    weapon_counts: dict[str, PositiveInt] = {}
    wargear: tuple[str, ...] = ()
    outside_progression: bool = False
    # The list's name for it, if its player had to pick the datasheet.
    listed_as: str = ""
    # Which of the list's copies of that datasheet it was, from 1.
    listed_copy: PositiveInt | None = None


class UnitAdded(ForceFact):
    """Opens a Crusade card, which takes this fact's id."""

    kind: Literal["unit-added"] = "unit-added"
    name: str
    profile: Profile
    # Only for a unit that waits for the officer, and so has no card yet to keep its lore on.
    lore: str = ""


class UnitCorrected(CardFact):
    kind: Literal["unit-corrected"] = "unit-corrected"
    profile: Profile


class StatsEdited(CardFact):
    """The card shows this in place of its stored stat block. None takes the edits off."""

    kind: Literal["stats-edited"] = "stats-edited"
    stat_block: StatBlock | None


class UnitRepriced(CardFact):
    kind: Literal["unit-repriced"] = "unit-repriced"
    points: NonNegativeInt


class PriceQueried(CardFact):
    """A player's price for a new unit is below its datasheet's. It stands, and goes to the desk."""

    kind: Literal["price-queried"] = "price-queried"
    shortfall: PositiveInt


class UnitRenamed(CardFact):
    kind: Literal["unit-renamed"] = "unit-renamed"
    name: str


class UnitRemoved(CardFact):
    kind: Literal["unit-removed"] = "unit-removed"
