"""Everything that a Crusade ledger can hold: what happened and what was chosen, never a total."""

from datetime import date
from typing import Annotated, ClassVar, Literal
from uuid import UUID

from pydantic import AliasChoices, Field, NonNegativeInt, PositiveInt, TypeAdapter

from crusade.engine.house_rules import Pack
from crusade.engine.rules import Broken
from crusade.engine.tables import DIE_FACES, Count, Scar, Shift
from warledger.core.facts import Fact, Value

Die = Annotated[int, Field(ge=1, le=DIE_FACES)]
Result = Literal["win", "draw", "loss"]
RESULT_NAMES: dict[Result, str] = {"win": "Victory", "draw": "Draw", "loss": "Defeat"}
TALLIES = ("xp", "kills", "battles_fought", "battles_survived", "times_marked")

# The keywords that some rule asks about. A unit's others change no sum.
RULE_KEYWORDS = (
    "CHARACTER", "EPIC HERO", "BATTLELINE", "DEDICATED TRANSPORT", "INFANTRY", "MOUNTED", "VEHICLE",
    "WALKER", "MONSTER", "BEAST", "SWARM", "FORTIFICATION", "TITANIC", "AIRCRAFT", "PSYKER",
)  # fmt: skip


class HouseRulesSet(Fact):
    """The whole pack in force from here on."""

    kind: Literal["house-rules-set"] = "house-rules-set"
    pack: Pack


class ChapterBegun(Fact):
    kind: Literal["chapter-begun"] = "chapter-begun"
    name: str
    base_supply: NonNegativeInt = 0
    briefing: str = ""


class ForceFact(Fact):
    force: UUID

    @property
    def subject(self) -> UUID:
        return self.force


class CardFact(ForceFact):
    card: UUID


class ForceFounded(ForceFact):
    kind: Literal["force-founded"] = "force-founded"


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


class Trait(Value):
    kind: Literal["trait"] = "trait"
    table: str
    roll: Die | None = None


class WeaponModification(Value):
    kind: Literal["weapon-modification"] = "weapon-modification"
    weapon: str
    rolls: tuple[Die, Die] | None = None


class RelicChoice(Value):
    kind: Literal["relic"] = "relic"
    relic: str
    weapon: str = ""
    name: str = ""


Pick = Annotated[Trait | WeaponModification | RelicChoice, Field(discriminator="kind")]


class HonourTaken(CardFact):
    """The honour takes this fact's id. Its dice are missing only in a preview."""

    kind: Literal["honour-taken"] = "honour-taken"
    pick: Pick
    by_app: bool = False
    # The faces were picked, as a house rule may allow, and not rolled.
    chosen: bool = False
    # Which of the unit's awards its dice belong to, so that choosing again finds the same ones.
    award: NonNegativeInt = 0
    replaces: UUID | None = None
    # An officer's gift, which unlike an honour taken early leaves the next rank's honour open.
    unearned: bool = False


class HonourDeclined(CardFact):
    kind: Literal["honour-declined"] = "honour-declined"


class IncreaseSupplyLimit(Value):
    kind: Literal["increase-supply-limit"] = "increase-supply-limit"


class Enhancement(Value):
    name: str
    points: NonNegativeInt
    upgrade: bool = False
    replaces_weapon: str = ""


class RenownedHeroes(Value):
    kind: Literal["renowned-heroes"] = "renowned-heroes"
    card: UUID
    enhancement: Enhancement
    in_place_of_honour: bool = False


class LegendaryVeterans(Value):
    kind: Literal["legendary-veterans"] = "legendary-veterans"
    card: UUID


class RearmAndResupply(Value):
    kind: Literal["rearm-and-resupply"] = "rearm-and-resupply"
    card: UUID
    weapons: tuple[str, ...]
    wargear: tuple[str, ...]
    points: NonNegativeInt


class RepairAndRecuperate(Value):
    kind: Literal["repair-and-recuperate"] = "repair-and-recuperate"
    card: UUID
    scar: str


class FreshRecruits(Value):
    kind: Literal["fresh-recruits"] = "fresh-recruits"
    card: UUID
    models: PositiveInt
    points: NonNegativeInt


class HousePurchase(Value):
    kind: Literal["house"] = "house"
    requisition: str
    card: UUID | None = None


CardPurchase = (
    RenownedHeroes | LegendaryVeterans | RearmAndResupply | RepairAndRecuperate | FreshRecruits
)
Purchase = Annotated[
    IncreaseSupplyLimit | HousePurchase | CardPurchase, Field(discriminator="kind")
]


class RequisitionBought(ForceFact):
    kind: Literal["requisition-bought"] = "requisition-bought"
    purchase: Purchase
    price: NonNegativeInt
    mid_battle: bool = False

    @property
    def requisition(self) -> str:
        return str(getattr(self.purchase, "requisition", self.purchase.kind))

    @property
    def card(self) -> UUID | None:
        return getattr(self.purchase, "card", None)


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
    slugs: tuple[str, ...] = ()
    name: str
    effect: str = ""
    weapon: str = ""
    # A relic's, or what an export says of an honour that the rules lack. Otherwise the rules say.
    crusade_points: int | None = Field(
        default=None, validation_alias=AliasChoices("crusade_points", "relic_points")
    )


class HeldScar(Scar):
    """A scar that the campaign's rules do not list."""

    crusade_points: Shift | None = None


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
    # The slug of each scar that the rules list, and the whole of any other.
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


class Side(Value):
    id: UUID
    force: UUID | None
    name: str
    result: Result
    victory_points: NonNegativeInt | None = None
    # Typed in, for an army that the app has not mustered.
    crusade_points: int | None = None
    # Sides that share a team are allies.
    team: int | None = None


class BattleFought(Fact):
    """A battle's header. Each force then reports its own half."""

    kind: Literal["battle-fought"] = "battle-fought"
    points_limit: PositiveInt
    mission: str = ""
    played_on: date
    sides: tuple[Side, ...]
    # Entered whole by an officer, so that it waits for nobody's confirmation.
    settled: bool = False

    def side(self, side_id: UUID) -> Side | None:
        return next((side for side in self.sides if side.id == side_id), None)

    def opponents_of(self, own: Side) -> list[Side]:
        others = (side for side in self.sides if side.id != own.id)
        return [side for side in others if own.team is None or side.team != own.team]


class OutOfActionTest(Value):
    roll: Die
    passed: bool
    by_app: bool = False


class BattleScar(Value):
    """Chosen by `scar`, or rolled, when `roll` is given too. Only a preview has neither."""

    kind: Literal["scar"] = "scar"
    scar: str | None = None
    roll: Die | None = None
    by_app: bool = False


class DevastatingBlow(Value):
    kind: Literal["devastating-blow"] = "devastating-blow"
    honour: UUID | None = None


Consequence = Annotated[BattleScar | DevastatingBlow, Field(discriminator="kind")]


class Fielded(Value):
    """A unit in a mustered army."""

    card: UUID
    attached_to: UUID | None = None
    carries: UUID | None = None


class UnitReport(Fielded):
    kills: NonNegativeInt = 0
    destroyed: bool = False
    marked: bool = False
    bonus_xp: NonNegativeInt = 0
    agendas: dict[str, dict[str, NonNegativeInt]] = {}
    test: OutOfActionTest | None = None
    consequence: Consequence | None = None


class Orders(Value):
    """What an army chose before the battle, and the Crusade points that it chose by."""

    agendas: tuple[str, ...] = ()
    blessings: tuple[str, ...] = ()
    crusade_points: int
    opponent_crusade_points: int | None = None


class Plan(Value):
    """An army before its battle is reported. A draft, so never in the ledger."""

    units: tuple[Fielded, ...]
    warlord: UUID | None = None
    detachment: str = ""
    detachment_points: tuple[NonNegativeInt, ...] = ()
    orders: Orders | None = None


class HalfReported(ForceFact):
    """One force's half of a battle. It takes the id of its side in the header."""

    kind: Literal["half-reported"] = "half-reported"
    battle: UUID
    units: tuple[UnitReport, ...]
    warlord: UUID | None = None
    detachment: str = ""
    detachment_points: tuple[NonNegativeInt, ...] = ()
    orders: Orders
    enemy_broken: Broken | None = None
    # The unit that takes what a victor bonus or a Blessing gives to one unit.
    bonus_to: UUID | None = None


class ConsequenceChosen(CardFact):
    """A failed test settled after its report. It takes effect inside that battle."""

    kind: Literal["consequence-chosen"] = "consequence-chosen"
    reaches_back: ClassVar[bool] = True
    battle: UUID
    consequence: Consequence


class ResultAnswered(ForceFact):
    kind: Literal["result-answered"] = "result-answered"
    battle: UUID
    agrees: bool
    note: str = ""


class BattleCalledOff(Fact):
    """A battle that was set up and never reported. It changes no total."""

    kind: Literal["battle-called-off"] = "battle-called-off"
    title: str
    played_on: date
    # What had been counted at the table, in words.
    counted: tuple[str, ...] = ()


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


CrusadeFact = (
    HouseRulesSet
    | Proposal
    | PriceQueried
    | ChapterBegun
    | ForceFounded
    | ForceOpened
    | CardOpened
    | UnitRepriced
    | Adjustment
    | UnitAdded
    | UnitCorrected
    | UnitRenamed
    | UnitRemoved
    | HonourTaken
    | HonourDeclined
    | RequisitionBought
    | BattleFought
    | HalfReported
    | ConsequenceChosen
    | ResultAnswered
    | BattleCalledOff
)
FACTS: TypeAdapter[CrusadeFact] = TypeAdapter(Annotated[CrusadeFact, Field(discriminator="kind")])
