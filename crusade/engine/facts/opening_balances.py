"""What a force or a unit brings from paper, from an army list or from last season."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, NonNegativeInt

from crusade.engine.facts.base import CardFact, ForceFact, Result
from crusade.engine.facts.order_of_battle import UnitAdded, UnitRepriced
from crusade.engine.facts.requisitions import Enhancement
from crusade.engine.tables import Count, Scar
from warledger.core.facts import Value

# The counts on a unit's service record, each named as its field on `CardOpened` and on `Card`.
CAREER_TOTALS = ("xp", "kills", "battles_fought", "battles_survived", "times_marked")


class ForceOpened(ForceFact):
    """A force's opening balance. What it leaves out stays as it is."""

    kind: Literal["force-opened"] = "force-opened"
    requisition_points: NonNegativeInt | None = None
    supply_limit: NonNegativeInt | None = None
    # The part of that limit which a later chapter's base supply does not add again.
    base_supply: NonNegativeInt = 0
    record: dict[Result, Count] = {}
    counters: dict[str, int] = {}
    extra_marks: NonNegativeInt = 0
    # An earlier season has used or missed the one Enhancement allowed at founding.
    founding_hero_closed: bool = False
    # From an army list, whose differences from the rules are flagged and never refused.
    imported: bool = False


class HeldHonour(Value):
    id: UUID
    kind: str
    # The ids of its entries in the rules: two for a modification, and none if the rules lack it.
    slugs: tuple[str, ...] = ()
    name: str
    effect: str = ""
    weapon: str = ""
    # A relic's, or what an export says of an honour that the rules lack. Otherwise the rules say.
    crusade_points: int | None = None


class HeldScar(Scar):
    """A scar that the campaign's rules do not list."""


class CardOpened(CardFact):
    """A veteran's opening balance. The card's points already include its Enhancement."""

    kind: Literal["card-opened"] = "card-opened"
    xp: NonNegativeInt = 0
    kills: NonNegativeInt = 0
    battles_fought: NonNegativeInt = 0
    battles_survived: NonNegativeInt = 0
    times_marked: NonNegativeInt = 0
    honours: tuple[HeldHonour, ...] = ()
    abilities: tuple[HeldHonour, ...] = ()
    # The id of each scar that the rules list, and the whole of any other.
    scars: tuple[str | HeldScar, ...] = ()
    pending_honours: NonNegativeInt = 0
    # Honours held for ranks that it has yet to reach.
    honours_ahead: NonNegativeInt = 0
    # Whether it has fought before, which a record can show without counting its battles.
    veteran: bool = False
    # How it left the Order of Battle, if it has.
    fate: str = ""
    enhancement: Enhancement | None = None
    legendary_veterans: bool = False
    counters: dict[str, int] = {}
    # From an army list, whose differences from the rules are flagged and never refused.
    imported: bool = False
    stated_crusade_points: int | None = None


Proposed = Annotated[
    UnitAdded | UnitRepriced | ForceOpened | CardOpened, Field(discriminator="kind")
]


class Proposal(ForceFact):
    """What a player asks to be taken on their word. Approving it writes its facts."""

    kind: Literal["proposal"] = "proposal"
    summary: str
    facts: tuple[Proposed, ...]
    # Where those facts and the rules disagree.
    differences: tuple[str, ...] = ()
    answer: Literal["approved", "declined"] | None = None


class HonourLinked(CardFact):
    """An honour that the card held only as text becomes an entry of the rules. It keeps its id."""

    kind: Literal["honour-linked"] = "honour-linked"
    honour: HeldHonour
